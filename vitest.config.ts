import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // Loading the bot and its queue takes longer than most files' tests, so a worker does it once.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    // Flows spend part of their time waiting on sockets and other processes.
    maxWorkers: availableParallelism() + 1,
    experimental: { fsModuleCache: true },
    // A server that runs on UTC is the usual case, and the one that hides zone faults least.
    env: { TZ: "UTC" },
  },
});
