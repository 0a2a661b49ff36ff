import { setTimeout as delay } from "node:timers/promises";
import { linkToWorkers } from "../../src/admin/workers/link.ts";
import { BEAT, type Beat, type Pairing } from "../../src/admin/workers/protocol.ts";
import { VERSION } from "../../src/base/package-root.ts";
import { type Finding, failure, ok, skipped, warning } from "./finding.ts";

export async function checkWorkers(pairing: Pairing): Promise<Finding[]> {
  const link = await linkToWorkers(pairing).catch(() => undefined);
  if (!link) return [failure("Redis stopped answering. Check it, and REDIS_URL.")];

  const heard = new Map<string, Beat>();
  link.onHeard((report) => {
    if (report.kind === "beat" && report.stages.length > 0) heard.set(report.id, report);
  });

  if ((await link.say({ kind: "roll-call" })) > 0) await delay(2 * BEAT);
  link.close();

  if (heard.size === 0)
    return [skipped(`None, and none is needed. To add one, run: tickler worker --bot ${pairing.botId}`)];

  return [...heard.values()].map(({ host, version, stages, concurrency }) =>
    version === VERSION
      ? ok(`${host} takes ${stages.join(", ")}; ${concurrency} of each at once.`)
      : warning(`${host} runs Tickler ${version} and is refused. Install ${VERSION} there.`),
  );
}
