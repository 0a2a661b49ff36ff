import { monitorEventLoopDelay } from "node:perf_hooks";
import { isMainThread } from "node:worker_threads";

// Preloaded into the bot. Each message is answered with the longest stall since the one before.
if (isMainThread) {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();

  process.on("message", () => {
    process.send(delays.max / 1e6);
    delays.reset();
  });
  process.channel.unref();
}
