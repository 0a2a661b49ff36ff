import { wordingOf } from "../src/base/errors.ts";
import { phrase } from "../src/base/text/t.ts";
import { isStorageFault } from "../src/db/open.ts";
import { type Episode, episodes } from "../src/db/tables.ts";
import type { Core } from "../src/engine/core.ts";
import { metered, meteredSpeaker } from "../src/engine/metering.ts";
import { MOST_INTERRUPTIONS, type Processors } from "../src/engine/queue/jobs.ts";
import { inWorkspace, type Scope } from "../src/engine/scope.ts";
import { chaptersOf } from "../src/features/podcasts/library.ts";
import { makeEpisode } from "../src/features/podcasts/making.ts";
import { enterStage, failEpisode } from "../src/features/podcasts/progress.ts";
import { gatherSources } from "../src/features/podcasts/sources.ts";
import { CapReached, InputRefused, ModelError } from "../src/io/model/model.ts";
import { writerOf } from "../src/io/model/writer.ts";
import type { ProcessorParts } from "./parts.ts";

function wanted(scope: Scope, id: number): Episode | undefined {
  const episode = scope.rows(episodes).get(id);

  return episode?.status === "working" ? episode : undefined;
}

/** Returns the episode once all its sources are in. Until then it holds no worker. */
function claim(scope: Scope, id: number): Episode | undefined {
  const episode = wanted(scope, id);
  if (!episode) return undefined;

  const gathered = gatherSources(scope, episode);

  if ("waitsFor" in gathered) {
    enterStage(scope, episode, gathered.waitsFor);
  } else if ("failedAt" in gathered) {
    failEpisode(scope, scope.rows(episodes).update(id, { stage: gathered.failedAt }), gathered.reason, false);
  } else if (episode.attempts >= MOST_INTERRUPTIONS) {
    failEpisode(scope, episode, phrase("The bot stopped each time it got here."), false);
  } else {
    // A link has no title until its page is read.
    const [only, other] = chaptersOf(scope, id);
    const title = episode.runId === null && only && !other ? only.title : episode.title;

    return scope.rows(episodes).update(id, { title, attempts: episode.attempts + 1 });
  }

  return undefined;
}

export function episodeProcessor(
  core: Core,
  { model, speaker, stopping }: ProcessorParts,
): Processors["episode"] {
  const underWay = new Map<number, { workspaceId: number; cancel: AbortController }>();

  core.signals.on("audio", () => {
    for (const [id, { workspaceId, cancel }] of underWay) {
      if (!inWorkspace(core, workspaceId, (scope) => wanted(scope, id))) cancel.abort();
    }
  });

  async function attempt(episode: Episode, cancel: AbortController): Promise<void> {
    const { id, workspaceId, wantedBy } = episode;
    const signal = AbortSignal.any([cancel.signal, stopping]);
    // Episodes that nobody asked for may use only half of the day's model allowance.
    const share = wantedBy === "nobody" ? 0.5 : 1;

    const ifWanted = <Result>(work: (scope: Scope, now: Episode) => Result): { result: Result } | undefined =>
      inWorkspace(core, workspaceId, (scope) => {
        const now = wanted(scope, id);

        return now && { result: work(scope, now) };
      });

    try {
      await makeEpisode(
        {
          core,
          signal,
          write: model && writerOf(metered(core, model, workspaceId, share), signal),
          speaker: meteredSpeaker(core, speaker, workspaceId, share),
          commit(work) {
            const done = ifWanted(work);
            if (done) return done.result;

            cancel.abort();
            throw cancel.signal.reason;
          },
        },
        episode,
      );
    } catch (error) {
      if (isStorageFault(error)) throw error;

      if (signal.aborted) {
        ifWanted((scope) => scope.rows(episodes).update(id, { attempts: 0 }));
        // It may have written a file after its folder was removed.
        if (!stopping.aborted) core.signals.emit("audio");
        return;
      }

      core.log.warn({ err: error, episodeId: id }, "An episode failed");
      const mayPass =
        error instanceof ModelError && !(error instanceof InputRefused || error instanceof CapReached);
      ifWanted((scope, now) => failEpisode(scope, now, wordingOf(error), mayPass));
    }
  }

  return async ({ workspaceId, episodeId }) => {
    if (underWay.has(episodeId)) return;

    // It claims again after each try, since Resume may be pressed while a cancelled try is still ending.
    while (!stopping.aborted) {
      const episode = inWorkspace(core, workspaceId, (scope) => claim(scope, episodeId));
      if (!episode) return;

      const cancel = new AbortController();
      underWay.set(episodeId, { workspaceId, cancel });
      await attempt(episode, cancel).finally(() => underWay.delete(episodeId));
    }
  };
}
