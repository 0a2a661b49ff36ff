import { constants, getPriority, setPriority } from "node:os";

const STEPS_DOWN = 10;

/** Makes the calling thread give way to the one that keeps the clock. */
export function lowerThreadPriority(): void {
  // Elsewhere a priority belongs to the whole process.
  if (process.platform !== "linux") return;

  try {
    setPriority(Math.min(getPriority() + STEPS_DOWN, constants.priority.PRIORITY_LOW));
  } catch {
    // A sandbox may forbid it, and the thread works as well without.
  }
}
