// What a reminder's receipt, card, list line and /why say about other people.

import type { Button, ButtonRow } from "../../../base/text/message.ts";
import { dotted, lines, type Part } from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { capitalised } from "../../../base/text/words.ts";
import type { Recipient } from "../../../db/shapes/crossing.ts";
import type { Run, Task } from "../../../db/tables.ts";
import { findUser } from "../../../engine/access/people.ts";
import { type Scope, timeContext, zoneOf } from "../../../engine/scope.ts";
import { nextSlots } from "../../../engine/timers/slots.ts";
import { timerDue } from "../../../engine/timers/timers.ts";
import { formatDay, formatDuration, formatInstant, formatTime } from "../../../language/format.ts";
import { followsZone } from "../../../time/occurrences.ts";
import { MINUTE } from "../../../time/units.ts";
import { offsetAt } from "../../../time/wall.ts";
import { zoneLabel } from "../../../time/zones.ts";
import * as actions from "../actions.ts";
import { clockOwner, soleAssignee, untoldZone } from "../clocks.ts";
import { agreementWith, type Covers, consentOf } from "../consent.ts";
import { consentToAlert, contactOf } from "../contacts.ts";
import { consentFor, lastOutcome, type Outcome, outcomesOf, zoneOfRecipient } from "../fate.ts";
import { askerOf, fullName, invitedNamed } from "../names.ts";
import { isReachable } from "../others.ts";
import { twinOf } from "../twins.ts";

const MOST_OFFERED = 8;

const shown = (scope: Scope, at: number): string => formatInstant(at, timeContext(scope));

/** A few words for a line of a list or an agenda. */
export function crossingMark(scope: Scope, task: Task): string | null {
  if (task.sentBy) return t("from {name}", { name: task.sentBy.name });
  if (!task.sentTo) return null;

  return t(
    "{consent, select, agreed {for {name}} declined {for {name}, who declined} gone {for {name}, who is gone} other {for {name}, not agreed yet}}",
    { name: task.sentTo.name, consent: consentFor(scope, task) },
  );
}

/** The same for its alert, where a receipt has one line for it. */
export function alertMark(scope: Scope, task: Task): string | null {
  if (!task.alert) return null;

  return contactOf(scope, task)
    ? `🚨 ${task.alert.name}`
    : t("{name} is not told yet", { name: task.alert.name });
}

export function outcomeWords(scope: Scope, { is, at }: Outcome): string {
  return t(
    "{is, select, done {done {time}} snoozed {snoozed until {time}} delivered {delivered {time}} skipped {skipped} sending {being sent} other {not delivered}}",
    { is, time: shown(scope, at ?? scope.now) },
  );
}

/** What last became of a reminder for someone else. */
export function crossingState(scope: Scope, task: Task): string | null {
  const last = task.sentTo && consentFor(scope, task) === "agreed" ? lastOutcome(scope, task) : undefined;

  return last ? outcomeWords(scope, last) : null;
}

export function crossingLines(scope: Scope, task: Task): Part {
  const { sentTo, sentBy, alert } = task;
  if (!sentTo && !sentBy && !alert) return bothClocks(scope, task);

  return lines(
    sentBy &&
      t(
        "👤 From {name}, who sees what becomes of it{isCounted, select, true { and how many are left} other {}}",
        { name: sentBy.name, isCounted: Boolean(task.stock && twinOf(scope, task)?.task.stock) },
      ),
    sentTo && recipientLine(scope, task, sentTo),
    sentTo ? clockLine(scope, task, sentTo) : bothClocks(scope, task),
    alertLine(scope, task),
  );
}

function recipientLine(scope: Scope, task: Task, { id, name }: Recipient): Part {
  const consent = consentFor(scope, task);
  const isCutOff = (consent === "agreed" || consent === "asked") && !isReachable(scope, id);

  return lines(
    dotted(
      t(
        "{consent, select, agreed {📨 Rings in {name}’s chat} asked {⏳ For {name}, and rings only once they agree. I have asked.} none {🚫 For {name}, who has no agreement with you now. I ask when it is next changed or due.} declined {🚫 For {name}, who has declined, so it will not ring} other {🚫 For {name}, who no longer uses this bot}}",
        { consent, name },
      ),
      crossingState(scope, task),
    ),
    isCutOff && cutOffLine(name),
  );
}

const cutOffLine = (name: string): string =>
  t("⚠️ I can’t write to {name} until they open their chat with me and press Start.", { name });

/** Its next time and the recipient's zone, if the two clocks differ then. */
function farTime(scope: Scope, task: Task): { at: number; name: string; zone: string } | null {
  const owner = clockOwner(scope, task);
  const [at] = owner ? nextSlots(scope, task, 1) : [];
  if (!owner || at === undefined) return null;

  return offsetAt(at, owner.zone) === offsetAt(at, zoneOf(scope)) ? null : { at, ...owner };
}

function bothClocks(scope: Scope, task: Task): string | null {
  const far = farTime(scope, task);
  // The line of a single time in another zone has both already.
  if (scope.workspace.isGroup && task.timing.kind === "once" && task.timezone === far?.zone) return null;

  return (
    far &&
    t(
      "🕑 {own} for {isGroup, select, true {the group} other {you}} ({ownZone}) is {their} for {name} ({zone})",
      {
        own: capitalised(shown(scope, far.at)),
        isGroup: scope.workspace.isGroup,
        ownZone: zoneLabel(zoneOf(scope)),
        their: formatInstant(far.at, timeContext(scope, { timezone: far.zone })),
        name: far.name,
        zone: zoneLabel(far.zone),
      },
    )
  );
}

function clockLine(scope: Scope, task: Task, { id, name, theirClock }: Recipient): Part {
  if (theirClock) return t("🕑 That hour is on {name}’s clock, which I apply once they agree.", { name });

  const both = bothClocks(scope, task);
  if (both) return both;

  const isKnown = zoneOfRecipient(scope, id) !== null || zoneOf(scope, task) !== zoneOf(scope);
  return (
    !isKnown &&
    ["asked", "agreed"].includes(consentFor(scope, task)) &&
    t("🕑 That is on your clock ({zone}), as I can’t see {name}’s yet.", {
      name,
      zone: zoneLabel(zoneOf(scope)),
    })
  );
}

function alertLine(scope: Scope, task: Task): Part {
  const { alert, sentTo } = task;
  if (!alert) return null;

  const { name, toId } = alert;
  const wait = formatDuration(alert.afterMs);
  if (sentTo) return t("🚨 I tell you if it has no answer after {wait}", { wait });
  if (toId === null)
    return invitedNamed(scope, name).length > 0
      ? t("❓ Nobody is told yet. Which {name} do you mean?", { name })
      : t(
          "❓ Nobody is told, as I know nobody called {name}. Use the first name of someone who is invited.",
          {
            name,
          },
        );

  const consent = consentToAlert(scope, task);
  return lines(
    t(
      "{consent, select, agreed {🚨 I tell {name} if it has no answer after {wait}} asked {⏳ Nobody is told yet. I have asked {name}, and once they agree I tell them if it has no answer after {wait}.} declined {🚫 Nobody is told, as {name} has declined} none {🚫 Nobody is told, as {name} has no agreement now. Say it again, and I will ask.} other {🚫 Nobody is told, as {name} no longer gets these alerts}}",
      { consent, name, wait },
    ),
    (consent === "agreed" || consent === "asked") && !isReachable(scope, toId) && cutOffLine(name),
  );
}

/** Tells namesakes apart by what the asker has with them, and by when they were invited. */
export function namesakeLabels(scope: Scope, namesakes: number[], covers: Covers): string[] {
  return namesakes.slice(0, MOST_OFFERED).map((id, index) =>
    t(
      "{number}. {name} · {consent, select, agreed {has agreed} asked {asked} declined {declined} other {invited {day}}}",
      {
        number: index + 1,
        name: fullName(scope, id),
        consent: consentOf(scope, askerOf(scope).id, id, covers),
        day: formatDay(findUser(scope.core, id)?.createdAt ?? scope.now, timeContext(scope)),
      },
    ),
  );
}

/** What a receipt leaves open: whose clock is meant, and which of several people. */
export function crossingChoices(scope: Scope, task: Task): ButtonRow[] {
  const { id, alert } = task;
  const namesakes = alert?.toId === null ? invitedNamed(scope, alert.name) : [];

  return [
    [clockButton(scope, task)],
    ...namesakeLabels(scope, namesakes, "alerts").map((label, index) => [
      actions.chooseContact.button(label, id, index),
    ]),
  ];
}

function clockButton(scope: Scope, task: Task): Button | null {
  const { id, timing, assignment, timezone } = task;
  const far = farTime(scope, task);
  // "In 20 minutes" is the same on any clock.
  const isHour = "at" in timing ? timing.at % MINUTE === 0 : followsZone(timing);
  if (isHour && !timezone && soleAssignee(assignment) === scope.userId && untoldZone(scope))
    return actions.useOwnClock.button(t("Use my own time zone here"), id);
  if (!far || !isHour) return null;

  const time = formatTime(far.at, timeContext(scope, task));
  return zoneOf(scope, task) === far.zone
    ? actions.chooseClock.button(
        t("I meant {time} {isGroup, select, true {group} other {my}} time", {
          time,
          isGroup: scope.workspace.isGroup,
        }),
        id,
        false,
      )
    : actions.chooseClock.button(t("I meant {time} {name}’s time", { time, name: far.name }), id, true);
}

export function crossingButtons(scope: Scope, task: Task): ButtonRow[] {
  const { id, alert, sentBy } = task;
  const agreement = sentBy && agreementWith(scope, sentBy.id, "reminders");

  return [
    ...crossingChoices(scope, task),
    [alert && alert.by.id !== sentBy?.id && actions.dropAlert.button(t("Tell nobody"), id)],
    [
      agreement &&
        actions.declineSender.button(
          t("Stop all reminders from {name}", { name: agreement.name }),
          agreement.id,
        ),
    ],
  ];
}

/** For /why: what became of the latest times in the other chat. */
export function outcomeLines(scope: Scope, task: Task): Part[] {
  return outcomesOf(scope, task, 5).map((outcome) =>
    dotted(
      t("Due {time}", { time: shown(scope, outcome.dueAt) }),
      outcomeWords(scope, outcome),
      outcome.is === "delivered" && t("not confirmed"),
    ),
  );
}

/** For /why: who was told of this occurrence, or why nobody was. */
export function watchLine(scope: Scope, { id, watch }: Run): string | null {
  if (!watch) return null;

  const { state, to, toldAt, clearedAt } = watch;
  const values = { name: to?.name ?? "", ending: watch.ending ?? "", cause: watch.cause ?? "" };
  const told =
    toldAt !== undefined &&
    t(
      "🚨 {name} was told {time} that it {cause, select, undelivered {could not be delivered} other {had no answer}}.",
      { ...values, time: shown(scope, toldAt) },
    );

  const since = (): string | false => {
    if (state === "waiting")
      return t("⏳ With no answer, the alert is due {time}.", {
        time: shown(scope, timerDue(scope, "alert", id) ?? scope.now),
      });
    if (state === "raised") return t("⏳ The alert has not reached {name} yet.", values);
    if (state === "untold") return t("No alert, as {reason}.", { reason: watch.reason ?? "" });
    if (clearedAt !== undefined)
      return t("The all-clear followed {time}.", { time: shown(scope, clearedAt) });

    return (
      state === "ended" &&
      t(
        "{isTold, select, true {Then it was} other {No alert, as it was}} {ending, select, done {done} later {followed by one that was done} snoozed {snoozed} skipped {skipped} moved {moved} paused {paused} other {deleted}}.",
        { ...values, isTold: Boolean(told) },
      )
    );
  };

  return [told, since()].filter(Boolean).join(" ");
}
