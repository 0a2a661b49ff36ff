import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 180_000,
    hookTimeout: 120_000,
    // Loading the bot and its queue takes longer than most files' tests, so a worker does it once.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    // Flows spend part of their time waiting on sockets and other processes.
    maxWorkers: availableParallelism() + 2,
    // Less time goes to collecting garbage.
    execArgv: ["--min-semi-space-size=32", "--max-semi-space-size=64"],
    experimental: { fsModuleCache: true },
    // A server that runs on UTC is the usual case, and the one that hides zone faults least.
    env: { TZ: "UTC" },
  },
});
