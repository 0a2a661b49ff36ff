import { isNotNull } from "drizzle-orm";
import { expect, test } from "vitest";
import { UserError } from "../../../src/base/errors.ts";
import { setTimezone } from "../../../src/chat/workspace/operations.ts";
import { pauseWorkspace, resumeWorkspace } from "../../../src/chat/workspace/pause.ts";
import { keepInPause, silencedByPause } from "../../../src/chat/workspace/silenced.ts";
import { rules, runs, schedules, tasks } from "../../../src/db/tables.ts";
import { workspaceOfChat } from "../../../src/engine/chats.ts";
import { inWorkspace, zoneOf } from "../../../src/engine/scope.ts";
import { nextTimes } from "../../../src/engine/timers/forecast.ts";
import { kindOf } from "../../../src/engine/timers/timed.ts";
import { getAgenda } from "../../../src/features/briefing/agenda.ts";
import { markDone, snoozeOccurrence } from "../../../src/features/reminders/answers.ts";
import {
  deleteReminderOrTask,
  OPEN,
  saveReminder,
  skipReminder,
} from "../../../src/features/reminders/operations.ts";
import { saveRule } from "../../../src/features/rules/operations.ts";
import { saveSchedule } from "../../../src/features/schedules/operations.ts";
import { saveTask } from "../../../src/features/tasks/operations.ts";
import { localDateTime, startOfDay } from "../../../src/time/local.ts";
import { HOUR } from "../../../src/time/units.ts";
import { createRandom } from "../../faults/random.ts";
import { numbered } from "../../support/seed.ts";
import { startWorld } from "../../support/world.ts";

// Each chat is one mix. They share a world and whole hours, so the week passes once and in few steps.
const CHATS = 10;
const SEED = Number(process.env.TEST_SEED ?? 4);

// New York's clocks change on 14 March.
const ZONES = ["Europe/Berlin", "America/New_York", "Asia/Tokyo"];

const hourOf = (at) => Math.floor(at / HOUR) * HOUR;
const inHours = (scope, hours) => hourOf(scope.now) + hours * HOUR;

function timingOf(scope, { pick, between }) {
  const hour = pick([2, 9, 23]);
  const start = `DTSTART:20270311T${String(hour).padStart(2, "0")}0000`;

  return pick([
    { kind: "cron", cron: `0 ${hour} * * *` },
    { kind: "cron", cron: `0 ${hour} * * 1,4` },
    { kind: "rrule", rrule: `${start}\nRRULE:FREQ=DAILY;COUNT=${between(3, 7)}` },
    { kind: "rrule", rrule: `${start}Z\nRRULE:FREQ=HOURLY;INTERVAL=36` },
    { kind: "once", at: inHours(scope, between(2, 150)) },
  ]);
}

function fill(scope, random) {
  const { pick, chance } = random;
  const timed = () => ({ timing: timingOf(scope, random), timezone: chance(0.2) ? pick(ZONES) : null });
  const cron = { kind: "cron", cron: `0 9 * * ${pick(["*", "1,5"])}` };

  for (const n of [1, 2, 3, 4]) {
    saveReminder(scope, { title: `reminder ${n}`, priority: chance(0.2) ? "high" : "normal", ...timed() });
  }
  saveTask(scope, { title: "task", policy: { kind: "custom", minutesBefore: [0] }, ...timed() });
  saveSchedule(scope, { jobType: "resurface", timing: cron });
  saveRule(scope, {
    trigger: "cron",
    timing: cron,
    condition: chance(0.5) ? { weekday: "Monday" } : {},
    action: { type: "notify", template: "A rule fired" },
  });
}

function meddle(scope, { pick, between }) {
  const { id = 0, lastRunId } = pick(scope.rows(tasks).all(OPEN)) ?? {};
  const kept = pick(silencedByPause(scope))?.item;
  const snooze = () =>
    lastRunId && snoozeOccurrence(scope, { id: lastRunId, until: inHours(scope, between(1, 90)) });
  const pause = () => pauseWorkspace(scope, { until: inHours(scope, between(5, 130)) });

  const change = pick([
    snooze,
    snooze,
    snooze,
    pause,
    pause,
    () => resumeWorkspace(scope, {}),
    () => kept && keepInPause(scope, { kind: kindOf(kept), id: kept.id, kept: true }),
    () => skipReminder(scope, { id }),
    () => saveReminder(scope, { id, enabled: pick([true, false]) }),
    () => saveReminder(scope, { id, timing: { kind: "once", at: inHours(scope, between(1, 90)) } }),
    () => (lastRunId ? markDone(scope, { id: lastRunId }) : deleteReminderOrTask(scope, { id })),
    () => setTimezone(scope, { timezone: pick(ZONES) }),
  ]);

  try {
    change();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
}

const labelOf = (item) => item.title ?? kindOf(item);

/**
 * Reminders and rules as they arrived in the chat. A silent schedule leaves only a run, and the task's
 * deadlines are the one that it had and those that it sent a notice for.
 */
function happened(world, person, scope, firstDeadline) {
  const arrived = world.telegram.events
    .filter(({ kind, chatId }) => kind === "sent" && chatId === person.id)
    .flatMap(({ at, text }) =>
      (text.match(/reminder \d|rule(?= fired)/g) ?? []).map((label) => ({ label, at: hourOf(at) })),
    );
  const ran = scope
    .rows(runs)
    .all()
    .filter(({ subject, status }) => subject === "schedule" && status !== "skipped")
    .map(({ scheduledAt }) => ({ label: "schedule", at: scheduledAt }));
  const due = world.sql(
    "select nudge ->> 'dueAt' as at from outbox where workspace_id = ? and nudge ->> 'kind' = 'due'",
    scope.workspace.id,
  );

  const deadlines = new Set([firstDeadline, ...due.map(({ at }) => at)]);

  return [...arrived, ...ran, ...[...deadlines].map((at) => ({ label: "task", at }))];
}

test("the week that is listed is the week that rings", async () => {
  const ids = numbered(CHATS, (n) => 200 + n);
  const world = await startWorld({ env: { ALLOWED_USER_IDS: ids.join(",") } });
  const chats = ids.map((id) => ({
    person: world.chat({ user: { id, first_name: `User ${id}` } }),
    random: createRandom(SEED, id),
    within: (work) => inWorkspace(world.core, workspaceOfChat(world.core, id).id, work),
  }));

  for (const { person, within, random } of chats) {
    await person.say("/start");
    within((scope) => fill(scope, random));
  }

  for (const time of ["11T10:20", "12T10:20", "12T23:20"]) {
    await world.passUntil(`2027-03-${time}`);
    for (const { within, random } of chats) numbered(4, () => within((scope) => meddle(scope, random)));
  }
  await world.pass({ minutes: 5 });

  const listedAt = world.clock.now();
  const promised = chats.map(({ within }) =>
    within((scope) => ({
      end: startOfDay(listedAt, zoneOf(scope), 7),
      firstDeadline: scope.rows(tasks).first(isNotNull(tasks.policy)).dueAt,
      entries: getAgenda(scope, { days: 7 }).entries,
      receipts: [...scope.rows(tasks).all(OPEN), ...scope.rows(schedules).all(), ...scope.rows(rules).all()]
        .filter(({ monitor }) => !monitor)
        .map((item) => ({ label: labelOf(item), next: nextTimes(scope, item, 3) })),
    })),
  );
  await world.pass({ days: 7 });

  for (const [index, { person, within }] of chats.entries()) {
    const { end, firstDeadline, entries, receipts } = promised[index];
    const actual = within((scope) => happened(world, person, scope, firstDeadline)).filter(
      ({ at }) => at > listedAt && at < end,
    );
    const inWords = (list) => list.map(({ label, at }) => `${localDateTime(at, "UTC")} ${label}`).sort();

    expect(inWords(entries.map(({ item, at }) => ({ label: labelOf(item), at }))), `chat ${index}`).toEqual(
      inWords(actual),
    );

    for (const { label, next } of receipts) {
      const first = actual.filter((each) => each.label === label).slice(0, 3);

      expect(
        next.filter((at) => at < end),
        `chat ${index}, ${label}`,
      ).toEqual(first.map(({ at }) => at));
    }
  }

  // The mixes must reach the cases that they are for.
  const delays = promised.flatMap(({ entries }) => entries.map(({ delayedBy }) => delayedBy));
  expect(new Set(delays)).toEqual(new Set([undefined, "snooze", "pause"]));
});
