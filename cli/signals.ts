import { SECOND } from "../src/time/units.ts";

/** Resolves at SIGINT or SIGTERM. A later one ends the process at once, which loses nothing. */
export function whenAskedToStop(): Promise<void> {
  let firstAt: number | undefined;

  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"]) {
      process.on(signal, () => {
        firstAt ??= performance.now();
        resolve();

        // Under npm one Ctrl-C arrives twice: from the terminal, and passed on.
        if (performance.now() - firstAt > SECOND) process.exit(130);
      });
    }
  });
}
