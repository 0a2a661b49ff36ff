// What the two chats are told once a ring has gone unanswered. `scope` is the ring's chat, and `theirs` the other.

import { type Message, message } from "../../../base/text/message.ts";
import { bold, italic, lines, type Rich } from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import type { Ending } from "../../../db/shapes/crossing.ts";
import type { Task } from "../../../db/tables.ts";
import { memberName } from "../../../engine/access/members.ts";
import type { Occurrence } from "../../../engine/runs/occurrence.ts";
import { type Scope, timeContext, zoneOf } from "../../../engine/scope.ts";
import { formatInstant } from "../../../language/format.ts";
import { peopleOf } from "../../people/assignment.ts";
import { turnsOf } from "../../people/turns.ts";
import { showAgreements } from "../actions.ts";
import { chatName, personOf } from "../names.ts";
import { twinOf } from "../twins.ts";

/** A sender reads their own title, whatever the recipient has made of it. */
function titleOf(scope: Scope, task: Task): Rich {
  const original = task.alert?.by.id === task.sentBy?.id ? twinOf(scope, task)?.task : undefined;

  return bold(oneLine((original ?? task).title, 200));
}

/** The chat, and in a group the one person who is meant. */
function nameIn(scope: Scope, [userId, other]: (number | null)[]): string {
  const group = chatName(scope);
  if (userId && !scope.workspace.isGroup) return personOf(scope, userId).name;

  return scope.workspace.isGroup && userId && !other
    ? t("{name} in {group}", { name: memberName(scope, userId), group })
    : group;
}

/** Of those who take turns, only a ring at `at` has one. */
function whoOf(scope: Scope, task: Task, at?: number): string {
  return nameIn(scope, turnsOf(task) && !at ? [] : peopleOf(scope, task, at));
}

function timeFor(scope: Scope, theirs: Scope, at: number): string {
  return formatInstant(at, timeContext(theirs, { timezone: theirs.workspace.timezone ?? zoneOf(scope) }));
}

export function alertCard(
  scope: Scope,
  theirs: Scope,
  { task, origin }: Occurrence,
  arrivedAt: number | null,
): Message {
  const values = { who: whoOf(scope, task, origin.scheduledAt), title: titleOf(scope, task) };
  const time = timeFor(scope, theirs, arrivedAt ?? origin.scheduledAt);
  const buttons = [task.alert?.by.id !== theirs.workspace.chatId && showAgreements.button(t("Agreements"))];

  if (arrivedAt === null) {
    const heading = t.rich("⚠️ I could not deliver a reminder to {who}: {title}", values);

    return message(lines(heading, t("It was due {time}, and they have not seen it.", { time })), buttons);
  }

  const isDeaf = scope.core.hearing.deafSince !== null;
  const text = lines(
    isDeaf
      ? t.rich("⚠️ I can’t tell whether {who} has answered: {title}", values)
      : t.rich("🚨 No answer from {who}: {title}", values),
    t("It was delivered {time}. I will tell you when it is done.", { time }),
    isDeaf
      ? italic(t("Messages are not reaching me just now."))
      : origin.watch?.cause === "offline" &&
          italic(t("I was offline for a while, and Telegram may have dropped a press of Done.")),
  );

  return message(text, buttons);
}

export function endingCard(
  scope: Scope,
  theirs: Scope,
  { task, origin }: Occurrence,
  ending: Ending,
): Message {
  const at = ending === "snoozed" ? origin.snoozedUntil : origin.answeredAt;
  // Anyone in a group may answer for the person whom it is for.
  const isAnswer = ["done", "later", "snoozed", "skipped"].includes(ending);
  const by = ending === origin.answer ? origin.answeredBy : null;

  return message(
    t.rich(
      "{ending, select, done {✅ All clear: {who} marked {title} done {time}.} later {✅ All clear: {who} marked a later time of {title} done {time}. The one that I told you of was not confirmed.} snoozed {💤 {who} has answered, and snoozed {title} until {time}. It is not done yet.} skipped {⏭ {title} was skipped this time by {who}. It was not done.} moved {✏️ {title} has a new time for {who}. It is not done yet.} paused {⏸ {title} is now paused for {who}. It was not marked done.} other {🗑 {title} is now deleted for {who}. It was not marked done.}}",
      {
        ending,
        who: isAnswer ? nameIn(scope, [by]) : whoOf(scope, task),
        title: titleOf(scope, task),
        time: timeFor(scope, theirs, at ?? scope.now),
      },
    ),
  );
}

export function arrivedCard(scope: Scope, task: Task): Message {
  return message(
    t.rich("📬 {title} has now reached {who}. I will tell you how it goes on.", {
      who: whoOf(scope, task),
      title: titleOf(scope, task),
    }),
  );
}

export function pauseCard(scope: Scope, theirs: Scope, task: Task, what: string): Message {
  return message(
    t.rich(
      "{what, select, resumed {▶️ {title} rings again for {who}, and you are told if it gets no answer.} left {🚫 Whoever set the alert on {title} has left the group, so you get no more alerts about it.} deleted {🗑 {title} is deleted for {who}, so you get no more alerts about it.} away {⏸ {title} is paused for {who} until {time}, so you get no alerts about it.} other {⏸ {title} is paused for {who}, so you get no alerts about it.}}",
      {
        what,
        who: whoOf(scope, task),
        title: titleOf(scope, task),
        time: timeFor(scope, theirs, scope.workspace.pausedUntil ?? scope.now),
      },
    ),
  );
}

const about = ({ id }: Task, text: Rich): Message => ({ ...message(text), about: { kind: "task", id } });

export function toldCard(task: Task, name: string): Message {
  const title = bold(oneLine(task.title, 200));

  return about(
    task,
    t.rich("🚨 No answer, so I told {name}: {title}\nMarking it done sends the all-clear.", { name, title }),
  );
}

export function unreachedCard(task: Task, name: string): Message {
  const title = bold(oneLine(task.title, 200));

  return about(task, t.rich("⚠️ No answer, and I could not reach {name} to say so: {title}", { name, title }));
}
