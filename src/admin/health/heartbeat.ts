import { every } from "../../base/clock.ts";
import { inEnglish, word } from "../../base/text/t.ts";
import type { Core } from "../../engine/core.ts";
import { MINUTE, SECOND } from "../../time/units.ts";
import { troubles, type Vitals } from "./health.ts";

// Time enough to reach Telegram.
const FIRST_BEAT_AFTER = 3 * SECOND;

/** Pings an outside monitor while all is well, so that silence is the alarm. Returns the function that stops it. */
export function startHeartbeat(core: Core, vitals: Vitals, url: string): () => void {
  async function beat(): Promise<void> {
    const found = troubles(core, vitals);
    if (found.length > 0) {
      core.log.warn({ troubles: inEnglish(() => found.map(word)) }, "The heartbeat is withheld");
      return;
    }

    const response = await fetch(url, { signal: AbortSignal.timeout(10 * SECOND) });
    await response.body?.cancel();
    if (!response.ok) core.log.warn({ status: response.status }, "HEARTBEAT_URL refused the ping");
  }

  const ping = (): void =>
    void beat().catch((error: unknown) => core.log.warn({ err: error }, "HEARTBEAT_URL cannot be reached"));

  const cancelFirst = core.clock.after(FIRST_BEAT_AFTER, ping);
  const cancelRest = every(core.clock, MINUTE, ping);

  return () => {
    cancelFirst();
    cancelRest();
  };
}
