import { execFileSync } from "node:child_process";
import { closeSync, fsyncSync, openSync, writeSync } from "node:fs";
import { availableParallelism, cpus, loadavg, totalmem } from "node:os";
import { join } from "node:path";
import { median, percentile } from "./figures.ts";

/** Appending one page and flushing it is what a commit costs at the least. */
function fsyncTimes(folder) {
  const file = openSync(join(folder, "fsync"), "w");
  const page = Buffer.alloc(4096, 1);

  const times = Array.from({ length: 300 }, () => {
    const startedAt = performance.now();
    writeSync(file, page);
    fsyncSync(file);
    return performance.now() - startedAt;
  });

  closeSync(file);
  return times;
}

export function describeMachine(folder) {
  const times = fsyncTimes(folder);

  return {
    cpu: cpus()[0].model,
    cores: availableParallelism(),
    memoryGb: totalmem() / 2 ** 30,
    load: loadavg()[0],
    node: process.version,
    redis: /v=(\S+)/.exec(execFileSync("redis-server", ["--version"], { encoding: "utf8" }))[1],
    fsyncMs: { median: median(times), p99: percentile(times, 0.99) },
  };
}
