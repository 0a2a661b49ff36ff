import { isDeepStrictEqual } from "node:util";
import { and, eq, gte, inArray, ne } from "drizzle-orm";
import { LIMITS } from "../../base/limits.ts";
import { type Message, message } from "../../base/text/message.ts";
import { bold, lines, quote } from "../../base/text/rich.ts";
import { mapText, phrase, t, translate, word } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { type Run, runs, type Schedule, schedules } from "../../db/tables.ts";
import { runNow } from "../../engine/cards/actions.ts";
import { redrawReceipt } from "../../engine/cards/redraw.ts";
import { findItem } from "../../engine/changes/items.ts";
import { post } from "../../engine/outbox/post.ts";
import { type Config, jobTypeOf } from "../../engine/plugins/config.ts";
import { pluginOf } from "../../engine/plugins/installed.ts";
import type { JobResult } from "../../engine/plugins/job-type.ts";
import { whyUnavailable } from "../../engine/plugins/settings.ts";
import { currentState, keepState, storedState, workOf } from "../../engine/plugins/state.ts";
import { isAskedFor, isUnprompted, runsOf, skipRun } from "../../engine/runs/runs.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { startOfDay } from "../../time/local.ts";
import { beginRest } from "../notes/rest.ts";
import * as actions from "./actions.ts";
import { askFirstLook, wasChangedInChat } from "./first-look.ts";

const FAILURES_BEFORE_NOTICE = 3;

/**
 * Ends a run and sends its message. Whoever asked for the run is also told when there is none.
 * `work` is what the schedule was set to do when the run began.
 */
export function recordResult(scope: Scope, run: Run, work: Config, result: JobResult): void {
  const stored = findItem(scope, "schedule", run.subjectId, { orDeleted: true });
  const keepsState = result.state !== undefined;

  if (keepsState && !isDeepStrictEqual(work, workOf(scope, stored))) {
    skipRun(scope, run, phrase("you changed its settings while it ran"));
    askFirstLook(scope, stored);
    return;
  }

  const isFirstLook = keepsState && jobTypeOf(scope.core, stored)?.polls && !currentState(scope, stored);
  const schedule = keepsState ? remember(scope, stored, result) : stored;
  const errors = (result.errors ?? []).map((error) => mapText(error, scope.core.redact));
  const address = { runId: run.id, topicId: schedule.topicId };

  scope.rows(runs).update(run.id, {
    status: errors.length > 0 ? "partial" : "success",
    reason: result.reason ?? run.reason,
    counts: result.counts ?? {},
    errors: [...run.errors, ...errors],
    endedAt: scope.now,
  });

  for (const noteId of result.surfaced ?? []) beginRest(scope, noteId);

  const isInReceipt = isFirstLook && redrawReceipt(scope, { kind: "schedule", item: schedule });
  if (isInReceipt && run.cause === "look") return;

  // A reply such as “stop” then means this schedule.
  const about = keepsState && { about: { kind: "schedule", id: schedule.id } as const };

  if (result.message) {
    const rows = (result.message.buttons ?? []).map((row) =>
      row.map(({ text, value }) => actions.jobButton.button(text, schedule.jobType, value)),
    );
    const listen = result.canListen && [actions.listenRun.button(t("🎧 Listen"), run.id)];
    const obeysQuietHours = isUnprompted(scope, run) || (result.isNotice === true && !isAskedFor(run));
    const output = { ...message(result.message, ...rows, listen), ...about };

    post(scope, "output", output, { ...address, obeysQuietHours });
  } else if (isAskedFor(run) || (run.cause === "look" && wasChangedInChat(scope, schedule))) {
    const reason = word(result.reason ?? result.remark ?? t("There is nothing to send."));
    post(scope, "notice", { ...message(lines(bold(schedule.name), reason)), ...about }, address);
  }
}

/** Returns the schedule, which the result may have named. */
function remember(scope: Scope, schedule: Schedule, result: JobResult): Schedule {
  const { id, name } = schedule;
  const given = storedState(scope, id)?.name ?? null;
  const isUnnamed = name === given || name === translate(jobTypeOf(scope.core, schedule)?.title ?? "");
  const offered = isUnnamed ? oneLine(String(result.name ?? ""), LIMITS.nameLength) : "";

  keepState(scope, {
    scheduleId: id,
    config: workOf(scope, schedule),
    json: JSON.stringify(result.state),
    remark: result.remark ?? null,
    name: offered || given,
  });

  return offered ? scope.rows(schedules).update(id, { name: offered }) : schedule;
}

/** Tells the chat of the third failure in a row, and of any failure of a run that someone asked for. */
export function reportScheduleFailure(scope: Scope, run: Run): void {
  const schedule = scope.rows(schedules).get(run.subjectId);
  if (!schedule) return;

  const failed = scope.rows(schedules).update(schedule.id, { failuresInARow: schedule.failuresInARow + 1 });
  const tellsFailures = jobTypeOf(scope.core, schedule)?.tellsFailures;
  const isTold = tellsFailures
    ? failed.failuresInARow === 1 || !hasFailedToday(scope, run)
    : failed.failuresInARow === FAILURES_BEFORE_NOTICE;
  if (!isTold && !isAskedFor(run)) return;

  // Where silence would pass for an all-clear, the failure comes when the answer would have.
  const obeysQuietHours = tellsFailures ? isUnprompted(scope, run) : !isAskedFor(run);
  const about = tellsFailures && { about: { kind: "schedule", id: schedule.id } as const };

  post(
    scope,
    "notice",
    { ...failureNotice(scope, failed, run), ...about },
    { topicId: schedule.topicId, obeysQuietHours },
  );
}

function hasFailedToday(scope: Scope, { id, subjectId, scheduledAt }: Run): boolean {
  const today = gte(runs.scheduledAt, startOfDay(scheduledAt, zoneOf(scope)));
  const others = and(
    runsOf("schedule", subjectId),
    eq(runs.status, "failed"),
    inArray(runs.cause, ["timer", "event"]),
    ne(runs.id, id),
  );

  return scope.rows(runs).first(and(others, today)) !== undefined;
}

function failureNotice(
  scope: Scope,
  { id, name, jobType, failuresInARow: count }: Schedule,
  run: Run,
): Message {
  const willRun = whyUnavailable(scope, jobType) === null;
  const plugin = pluginOf(scope.core, jobType);

  return message(
    lines(
      t.rich("⚠️ {name} {count, plural, =1 {failed} other {has failed # times in a row}}.", {
        name: bold(name),
        count,
      }),
      quote(oneLine(word(run.errors.at(-1) ?? ""), 300)),
      plugin && t("It is run by the installed plugin {plugin}.", { plugin }),
      willRun && t("The schedule is unchanged and will run again at its next time."),
    ),
    [actions.openRun.button(t("Details"), run.id), willRun && runNow.button(t("Run now"), id)],
  );
}
