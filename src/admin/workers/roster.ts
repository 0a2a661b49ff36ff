import type { Logger } from "pino";
import { VERSION } from "../../base/package-root.ts";
import { t } from "../../base/text/t.ts";
import { type Beat, MISSED_BEATS, type Stage } from "./protocol.ts";

/** The workers that have been heard from lately. */
export interface Roster {
  hear(beat: Beat): void;
  /** Called once a beat. It counts beats and not time, so a stall of the bot does not drop healthy workers. */
  age(): void;
  all(): Beat[];
  slots(stage: Stage): number;
}

export function createRoster(log: Logger, onChange: () => void): Roster {
  const known = new Map<string, { beat: Beat; missed: number }>();
  const all = (): Beat[] => [...known.values()].map(({ beat }) => beat);

  function drop({ id, host }: Beat, why: string): void {
    if (!known.delete(id)) return;

    log.info({ host }, why);
    onChange();
  }

  return {
    all,

    hear(beat) {
      const { id, host, version, stages } = beat;
      if (stages.length === 0) return drop(beat, "A worker is stopping");

      const isNew = !known.has(id);
      known.set(id, { beat, missed: 0 });
      if (!isNew) return;

      if (version === VERSION) log.info({ host, stages }, "A worker joined");
      else log.warn({ host }, `A worker is refused: it runs Tickler ${version}, and this is ${VERSION}`);
      onChange();
    },

    age() {
      for (const entry of known.values()) {
        if (++entry.missed >= MISSED_BEATS) drop(entry.beat, "A worker has gone silent");
      }
    },

    slots: (stage) =>
      all()
        .filter(({ version, stages }) => version === VERSION && stages.includes(stage))
        .reduce((sum, { concurrency }) => sum + concurrency, 0),
  };
}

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
