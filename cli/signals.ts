import { SECOND } from "../src/time/units.ts";

/** Resolves at SIGINT or SIGTERM. A second signal ends the process at once, and the next start picks up unfinished work. */
export function whenAskedToStop(): Promise<void> {
  let firstAt: number | undefined;

  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"]) {
      process.on(signal, () => {
        firstAt ??= performance.now();
        resolve();

        // Under npm one Ctrl-C arrives twice, from the terminal and from npm, so a quick repeat is ignored.
        if (performance.now() - firstAt > SECOND) process.exit(130);
      });
    }
  });
}
