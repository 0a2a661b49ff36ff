import { VERSION } from "../../base/package-root.ts";
import type { Beat } from "./protocol.ts";

/** Names no machine, as any chat may see it. Null with no workers. */
export function summariseWorkers(workers: Beat[]): string | null {
  const fit = workers.filter(({ version }) => version === VERSION);
  const stages = [...new Set(fit.flatMap((worker) => worker.stages))];
  const refused = workers.length - fit.length;

  return (
    [
      fit.length > 0 && `${fit.length} (${stages.join(", ")})`,
      refused > 0 && `${refused} refused for not being version ${VERSION}`,
    ]
      .filter(Boolean)
      .join(", and ") || null
  );
}
