import { UserError } from "../../base/errors.ts";
import { message } from "../../base/text/message.ts";
import { podcastSchema } from "../../db/shapes/podcast.ts";
import { type Capture, notes, type Run, runs, schedules } from "../../db/tables.ts";
import { post } from "../../engine/outbox/post.ts";
import { configInForce } from "../../engine/plugins/config.ts";
import { isAskedFor } from "../../engine/runs/runs.ts";
import { type Scope, timeContext } from "../../engine/scope.ts";
import { formatWallDate } from "../../language/format.ts";
import { toWall } from "../../time/wall.ts";
import { waitsOutQuietHours } from "../feeds/stories/announce.ts";
import { createEpisode, itemOf } from "./create.ts";

/** Starts the episodes of a discovery run whose schedule asks for them, in the commit that ends the run. */
export function makeEpisodes(scope: Scope, run: Run, found: Capture[]): void {
  const schedule = run.subject === "schedule" ? scope.rows(schedules).get(run.subjectId) : undefined;
  if (schedule?.deletedAt !== null) return;

  const config = configInForce(scope, schedule);
  const { podcast, episodes, album = schedule.name, ...chosen } = podcastSchema.safeParse(config).data ?? {};
  if (!podcast) return;

  const items = found
    .flatMap(({ noteId }) => scope.rows(notes).get(noteId ?? 0) ?? [])
    .filter(({ deletedAt }) => deletedAt === null)
    .map(itemOf);
  if (items.length === 0) return;

  const { topicId } = schedule;
  const obeysQuietHours = waitsOutQuietHours(scope, run, schedule);
  const wish = {
    ...chosen,
    album,
    topicId,
    runId: run.id,
    wantedBy: isAskedFor(run) ? "person" : obeysQuietHours ? "nobody" : "clock",
  } as const;

  const context = timeContext(scope, schedule);
  const title = [
    config.titlePrefix,
    `${schedule.name}, ${formatWallDate(toWall(scope.now, context.zone), context)}`,
  ]
    .filter(Boolean)
    .join(" ");

  try {
    scope.core.transaction(() => {
      const lack = scope.core.audio.whyNoSpeech();
      if (lack) throw new UserError(lack);

      if (episodes === "per_item")
        for (const item of items) createEpisode(scope, { ...wish, title: item.title }, [item]);
      else createEpisode(scope, { ...wish, title }, items);
    });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;

    scope.rows(runs).update(run.id, {
      status: "partial",
      counts: { ...run.counts, errors: (run.counts.errors ?? 0) + 1 },
      errors: [...run.errors, `No episode was made. ${error.message}`],
    });
    post(scope, "notice", message(`⚠️ The stories are saved, but no episode was made. ${error.message}`), {
      topicId,
      obeysQuietHours,
    });
  }
}
