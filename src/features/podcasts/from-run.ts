import { UserError } from "../../base/errors.ts";
import { message } from "../../base/text/message.ts";
import { phrase, t } from "../../base/text/t.ts";
import { podcastSchema } from "../../db/shapes/podcast.ts";
import { type Capture, notes, type Run, runs, schedules } from "../../db/tables.ts";
import { post } from "../../engine/outbox/post.ts";
import { configInForce } from "../../engine/plugins/config.ts";
import { isAskedFor } from "../../engine/runs/runs.ts";
import { type Scope, timeContext } from "../../engine/scope.ts";
import { waitsOutQuietHours } from "../feeds/stories/announce.ts";
import { createEpisode, datedTitle, itemOf, requireSpeech } from "./create.ts";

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

  const dated = datedTitle(schedule.name, scope.now, timeContext(scope, schedule));
  const title = config.titlePrefix ? `${config.titlePrefix} ${dated}` : dated;

  try {
    scope.core.transaction(() => {
      requireSpeech(scope);

      if (episodes === "per_item")
        for (const item of items) createEpisode(scope, { ...wish, title: item.title }, [item]);
      else createEpisode(scope, { ...wish, title }, items);
    });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;

    const why = error.wording;
    scope.rows(runs).update(run.id, {
      status: "partial",
      counts: { ...run.counts, errors: (run.counts.errors ?? 0) + 1 },
      errors: [...run.errors, phrase("No episode was made. {why}", { why })],
    });
    const notice = message(t("⚠️ The stories are saved, but no episode was made. {why}", { why }));
    post(scope, "notice", notice, { topicId, obeysQuietHours });
  }
}
