import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // A server that runs on UTC is the usual case, and the one that hides zone faults least.
    env: { TZ: "UTC" },
  },
});
