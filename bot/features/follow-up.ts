// Which thing a time means when it is typed by itself: "in an hour", or "actually make it 4pm".
import { and, eq, isNull } from "drizzle-orm";
import { message } from "../../src/base/text/message.ts";
import { oneLine } from "../../src/base/text/words.ts";
import { settleTime } from "../../src/chat/questions/time.ts";
import { readTimeFor } from "../../src/chat/questions/typed-time.ts";
import { readShift } from "../../src/chat/requests/shift.ts";
import { schedules, type Task, tasks } from "../../src/db/tables.ts";
import { chooseTime, dismissQuestion } from "../../src/engine/cards/actions.ts";
import { type Act, lastAct, type StoredChange } from "../../src/engine/changes/last.ts";
import { ask, type Purpose } from "../../src/engine/questions/question.ts";
import { findOccurrence, type Occurrence } from "../../src/engine/runs/occurrence.ts";
import { readingContext, type Scope, timeContext } from "../../src/engine/scope.ts";
import { withoutEndOfDay } from "../../src/features/tasks/deadlines.ts";
import { choicesOf, readTime } from "../../src/language/index.ts";
import type { TimeReading } from "../../src/language/time/reading.ts";
import { repeats } from "../../src/time/occurrences.ts";
import { MINUTE } from "../../src/time/units.ts";
import type { Chat, Step } from "../context.ts";

const SECOND_THOUGHT = /^(?:(?:actually|no|nope|sorry|oops|whoops|wait|hang on|my bad)\b[\s,.!:–—-]*)+/i;
const MEANT = /^(?:i meant?|(?:it|that) should (?:be|have been)|should be)(?: to say)? /i;
const CHANGES_IT =
  /^(?:(?:can|could) you |please |let['’]s )?(?:make|move|change|set|push) (?:it|that) (?:to )?/i;

/** After this long, "actually make it…" may as well be about a reminder that has rung since. */
const STILL_IN_MIND = 30 * MINUTE;
const MOST_OFFERED = 8;

/** Something that the words could give a new time. */
interface Target {
  name: string;
  purpose: Purpose;
  reading: TimeReading;
}

/** Null for words that change nothing said before. `isCorrection` is for those that plainly do. */
function readFollowUp(text: string): { time: string; isCorrection: boolean } | null {
  const rest = text.replace(SECOND_THOUGHT, "");
  const changesIt = CHANGES_IT.test(rest) || /\binstead\W*$/i.test(rest);
  const isCorrection = MEANT.test(rest) || (rest !== text && changesIt);

  return isCorrection || changesIt || rest !== text
    ? {
        time: rest
          .replace(MEANT, "")
          .replace(CHANGES_IT, "")
          .replace(/^\d\d?$/, "at $&"),
        isCorrection,
      }
    : null;
}

export function taskTarget(scope: Scope, task: Task, time: string): Target {
  const { id, title, kind, timing } = task;
  const purpose = { for: kind, input: { id } } as const;
  const shifted = readShift(time, timing.kind === "once" ? timing.at : null, readingContext(scope, task));

  return { name: title, purpose, reading: shifted ?? readTimeFor(scope, purpose, time) };
}

function snoozeTarget(scope: Scope, { task, origin }: Occurrence, time: string): Target {
  const purpose = { for: "snooze", runId: origin.id } as const;
  const shifted = readShift(time, Math.max(origin.snoozedUntil ?? 0, scope.saidAt), readingContext(scope));

  return { name: task.title, purpose, reading: shifted ?? readTimeFor(scope, purpose, time) };
}

/** One message may have set several reminders. */
function tasksOf(scope: Scope, { itemId, after }: StoredChange): Task[] {
  const task = scope.rows(tasks).get(itemId);
  if (task?.deletedAt !== null) return [];

  const together =
    after === null && task.sourceMessageId !== null
      ? scope.rows(tasks).all(and(eq(tasks.sourceMessageId, task.sourceMessageId), isNull(tasks.deletedAt)))
      : [task];

  return together.filter(({ status, topicId }) => status !== "done" && topicId === scope.topicId);
}

function targetsOf(scope: Scope, act: Act, time: string): Target[] {
  if ("isSetting" in act) return [];
  if ("runId" in act) {
    const occurrence = findOccurrence(scope, act.runId, { orDeleted: true });

    return occurrence.origin.answer === "snoozed" ? [snoozeTarget(scope, occurrence, time)] : [];
  }

  const { change } = act;
  if (change.kind === "task") return tasksOf(scope, change).map((task) => taskTarget(scope, task, time));

  const schedule = change.kind === "schedule" ? scope.rows(schedules).get(change.itemId) : undefined;
  if (schedule?.deletedAt !== null) return [];

  const reading = readTime(time, readingContext(scope, schedule), { base: schedule.timing });
  const endsRepeat = reading.kind === "understood" && !repeats(reading.timing);

  return endsRepeat
    ? []
    : [{ name: schedule.name, purpose: { for: "schedule", input: { id: schedule.id } }, reading }];
}

/**
 * Gives a new time to what the person last set or snoozed. `rung` is what has rung since and is still open:
 * unless the words are plainly a correction, they may mean that too, and the bot asks.
 */
export function followUp(scope: Scope, text: string, rung: Occurrence[] = []): Step | null {
  const said = readFollowUp(text);
  const act = said && lastAct(scope);
  if (!said || !act) return null;

  const isRead = ({ reading }: Target): boolean => reading.kind !== "unclear";
  const own = targetsOf(scope, act, said.time).filter(isRead);
  const ringing = rung.filter(({ origin }) => origin.answer === null);

  // A reminder that has itself just rung is snoozed.
  const hasRung =
    "change" in act && act.change.kind === "task" && rung.some(({ task }) => task.id === act.change.itemId);
  if (own.length === 0 || hasRung) return null;

  const isFresh = scope.saidAt - act.at <= STILL_IN_MIND;
  const others =
    said.isCorrection && isFresh ? [] : ringing.map((ring) => snoozeTarget(scope, ring, said.time));
  const [only, ...more] = [...own, ...others.filter(isRead)];

  return (chat) =>
    only && more.length === 0
      ? chat.say(settleTime(chat, only.purpose, only.reading))
      : askWhich(chat, [...own, ...others]);
}

/** The words without what opens a second thought, for a ring to read. */
export function timeIn(text: string): string {
  return readFollowUp(text)?.time ?? text;
}

function askWhich(chat: Chat, targets: Target[]): void {
  const asked = targets.slice(0, MOST_OFFERED).map(({ name, purpose, reading }) => {
    const context = timeContext(chat);
    const choices = choicesOf(reading, context);
    const id = ask(chat, { kind: "time", purpose, choices });
    const title = oneLine(name, 24);

    const rows = choices.map(({ label, timing }, index) => {
      const time = withoutEndOfDay(label, [timing], context);

      return [
        chooseTime.button(
          purpose.for === "snooze" ? `Snooze “${title}”: ${time}` : `Move “${title}”: ${time}`,
          id,
          index,
        ),
      ];
    });

    return { id, rows };
  });

  chat.say(
    message("❓ Which one do you mean? Nothing is changed yet.", ...asked.flatMap(({ rows }) => rows), [
      dismissQuestion.button("Cancel", asked[0]?.id ?? 0),
    ]),
  );
}
