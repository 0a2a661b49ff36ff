import { VERSION } from "../../base/package-root.ts";
import { t } from "../../base/text/t.ts";
import type { Beat } from "./protocol.ts";

/** Names no machine, as any chat may see it. Null with no workers. */
export function summariseWorkers(workers: Beat[]): string | null {
  const fit = workers.filter(({ version }) => version === VERSION);
  const stages = [...new Set(fit.flatMap((worker) => worker.stages))];
  const refused = workers.length - fit.length;

  const working = `${fit.length} (${stages.map(stageName).join(", ")})`;
  if (refused === 0) return fit.length > 0 ? working : null;

  const values = { working, refused, version: VERSION };

  return fit.length > 0
    ? t("{working}, and {refused} refused for not being version {version}", values)
    : t("{refused} refused for not being version {version}", values);
}

function stageName(stage: string): string {
  return t(
    "{stage, select, read {read} write {write} transcribe {transcribe} speak {speak} other {{stage}}}",
    { stage },
  );
}
