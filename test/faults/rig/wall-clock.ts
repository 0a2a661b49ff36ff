import { closeSync, openSync, writeSync } from "node:fs";

// A morning, so that a whole run stays within one day and clear of quiet hours.
const START = Date.parse("2030-03-12T09:00:00Z");

/** The stepped wall clock. The bot reads the offset from `path` at every look, so both step together. */
export function createWallClock(path) {
  const file = openSync(path, "w");
  const steps = [];
  let offset = START - Date.now();

  const now = () => Date.now() + offset;
  const publish = () => writeSync(file, new Float64Array([offset]), 0, 8, 0);
  publish();

  return {
    path,
    now,
    steps,
    highest: () => Math.max(now(), ...steps.map(({ from }) => from)),
    close: () => closeSync(file),

    step(ms) {
      const to = now() + ms;
      offset += ms;
      publish();
      steps.push({ tick: performance.now(), from: now() - ms, to });
    },
  };
}
