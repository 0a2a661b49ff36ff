// Who answered, and when.

import { and, desc, eq, or } from "drizzle-orm";
import type { Part, Rich } from "../../../base/text/rich.ts";
import { type Phrase, phrase, t } from "../../../base/text/t.ts";
import { type Run, runs, type Task } from "../../../db/tables.ts";
import { memberName } from "../../../engine/access/members.ts";
import { moment } from "../../../engine/cards/moment.ts";
import type { Change } from "../../../engine/changes/change.ts";
import { lastDone, occurrencesOf } from "../../../engine/runs/answering.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { formatInstant } from "../../../language/format.ts";
import { MINUTE } from "../../../time/units.ts";

type Answered = Pick<Run, "answeredAt" | "answeredBy"> | undefined;

const toMinute = (at: number): number => at - (at % MINUTE);

/** Null for the person whose private chat it is. */
export function whoAnswered(scope: Scope, run: Answered): string | null {
  return run?.answeredBy && run.answeredBy !== scope.workspace.chatId
    ? memberName(scope, run.answeredBy)
    : null;
}

/** For after a line that says what was done. */
export function byWhom(scope: Scope, run: Answered): Rich | null {
  const name = whoAnswered(scope, run);

  return name && run?.answeredAt
    ? t.rich("by {name}, {time}", { name, time: moment(scope, toMinute(run.answeredAt)) })
    : null;
}

export function doneWords(scope: Scope, run: Answered): Part {
  const by = byWhom(scope, run);

  return by ? t.rich("✔️ done {by}", { by }) : t("✔️ done");
}

/** For the receipt of a change that may have finished one time of a repeat. */
export function doneWith(scope: Scope, { item, changeId }: Change<"task">): Part {
  const isIts = and(occurrencesOf(item.id), eq(runs.answer, "done"), eq(runs.changeId, changeId ?? 0));
  const by = scope.workspace.isGroup && byWhom(scope, scope.rows(runs).first(isIts));

  return by && t.rich("Done {by}", { by });
}

export function lastDoneBy(scope: Scope, { id }: Task): Rich | null {
  return scope.workspace.isGroup ? byWhom(scope, lastDone(scope, id)) : null;
}

/** The Done for what was due at `at`, or was given then. */
export function doneAt(scope: Scope, { id }: Task, at: number): Run | undefined {
  const isThen = or(eq(runs.scheduledAt, at), eq(runs.answeredAt, at), eq(runs.createdAt, at));

  return scope
    .rows(runs)
    .first(and(occurrencesOf(id), eq(runs.answer, "done"), isThen), desc(eq(runs.scheduledAt, at)));
}

/** What a second Done is told. */
export function markedBy(scope: Scope, run: Answered): Phrase {
  if (!run?.answeredAt) return phrase("It is marked done.");

  const time = formatInstant(toMinute(run.answeredAt), timeContext(scope));
  const name = run.answeredBy !== scope.userId && whoAnswered(scope, run);
  if (name) return phrase("{name} marked it done {time}.", { name, time });

  return run.answeredBy === null
    ? phrase("It was marked done {time}.", { time })
    : phrase("You marked it done {time}.", { time });
}

export function alreadyDone(scope: Scope, run: Answered): Phrase {
  return phrase("That is already done. {who}", { who: markedBy(scope, run) });
}
