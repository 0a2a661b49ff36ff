// What the crowded chat does, in this order. An act has a `name` and `act(chat, prepared)`, which is timed and resolves
// once it has seen its effect. It may have `prepare(chat)` and `check(chat, prepared)`, which are not timed.
// `movesData` counts its memory. `ignoresSize` is for one that waits as long in any chat, and is made only once.
import { equal, match, ok } from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { LIMITS } from "../../src/base/limits.ts";
import { DAY, HOUR, SECOND } from "../../src/time/units.ts";
import { CROWDED_CHAT } from "../seed/crowded.ts";
import { CHAT_ID, MINE } from "./chat.ts";
import { commandActs } from "./commands.ts";

const REMINDERS = `${MINE} and kind = 'reminder' and status = 'open' and deleted_at is null`;
const REPEATS = `${REMINDERS} and timing ->> 'kind' != 'once'`;

const addresses = ({ url }, count) =>
  Array.from({ length: count }, (_, index) => `${url}/${Date.now()}-${index}`);
const exportFile = ({ folder }) => join(folder, "export.zip");
const exportChat = (chat) =>
  chat.tickler(["export", exportFile(chat), "--chat", String(CHAT_ID)], /^Exported 1 chat/m);

async function signIn({ say, webUrl }) {
  const [, token] = /token=(\S+)/.exec((await say("/web", /token=/)).text);
  const form = { method: "POST", body: new URLSearchParams({ token }), headers: { origin: webUrl } };
  const { headers } = await fetch(`${webUrl}/sign-in`, { ...form, redirect: "manual" });

  return headers.getSetCookie()[0].split(";")[0];
}

const dashboard = (name, path, answer) => ({
  name,
  prepare: signIn,
  act: async ({ webUrl }, cookie) =>
    match(await (await fetch(webUrl + path, { headers: { cookie } })).text(), answer),
});

const job = (jobType) => ({
  name: jobType,
  async act(chat) {
    const runs = chat.schedule(jobType);

    await chat.until("the run", () => chat.value(`select ended_at from ${runs}`));
    equal(chat.value(`select status from ${runs}`), "success");
  },
});

/** Watches of long pages, each of which has changed throughout since its first check. */
const watches = {
  name: "watches",
  ignoresSize: true,
  async prepare(chat) {
    const configs = addresses({ url: `${chat.sites.working.url}/long` }, 8).map((url) => ({ url }));
    const runs = chat.schedule("watch", configs);

    await chat.until("the first checks", () => chat.value(`select count(ended_at) from ${runs}`) === 8);
    // A second check may not follow the first within five minutes.
    chat.write(`update runs set scheduled_at = scheduled_at - ${DAY} where id in (select id from ${runs})`);
    return runs;
  },
  async act(chat, runs) {
    const theirs = `${MINE} and kind = 'schedule' and subject_id in (select subject_id from ${runs})`;

    await chat.gets(/changed/, () => chat.write(`update timers set due_at = ${Date.now()} where ${theirs}`));
    await chat.settled();
  },
  check: (chat, runs) => equal(chat.value(`select count(*) from ${runs} and reason like '%It changed%'`), 8),
};

const hanging = (name, start) => ({
  name,
  ignoresSize: true,
  async act(chat) {
    const site = chat.sites.hanging;

    site.hang();
    start(chat, site);
    await chat.until("a request to hang", () => site.held.length > 0);
    await sleep(3 * SECOND);
    site.release();

    const waiting = `select count(*) from captures where ${MINE} and status in ('queued', 'running')`;
    await chat.until("the pages to fail", () => chat.value(waiting) === 0);
    // A notice for each schedule would take thirty seconds to send.
    chat.write(`update outbox set status = 'cancelled' where ${MINE} and status = 'owed'`);
  },
});

const plugin = (fault, reason) => ({
  name: `plugin-${fault}`,
  ignoresSize: true,
  async act(chat) {
    const runs = chat.schedule("faulty", [{ fault }]);
    const told = () =>
      chat.value(`select concat(reason, errors) from ${runs} and status in ('failed', 'retrying')`);

    match(await chat.until("the run to fail", told), reason);
  },
  // Otherwise its next tries would fall in other acts.
  check: (chat) => chat.write(`delete from timers where ${MINE} and kind = 'retry'`),
});

/** The reminders that `which` picks all come due at `dueAt()`, and each must ring once. `columns` sets more of theirs. */
const flood = (name, which, dueAt, columns = () => "") => ({
  name,
  prepare(chat) {
    const at = dueAt();

    chat.write(
      `update tasks set due_at = ${at}, fired_through = null, breaks = '[]' ${columns(at)} where ${which}`,
    );
    chat.write(`delete from runs where ${MINE} and subject = 'task' and created_at >= ${at}`);
    return { at, lastRun: chat.value("select max(id) from runs") };
  },
  async act(chat, { at }) {
    const timers = `${MINE} and kind = 'task' and subject_id in (select id from tasks where ${which})`;

    await chat.gets(/⏰/, () => chat.write(`update timers set due_at = ${at} where ${timers}`));
    await chat.settled();
  },
  check(chat, { lastRun }) {
    const rung = `runs join outbox on run_id = runs.id and outbox.status = 'sent' where runs.id > ${lastRun}
      and subject = 'task' and cause = 'timer' and subject_id in (select id from tasks where ${which})`;
    const due = chat.value(`select count(*) from tasks where ${which}`);

    equal(chat.value(`select count(distinct subject_id) from ${rung}`), due, "Some did not ring");
    equal(chat.value(`select count(*) from ${rung}`), due, "Some rang twice");
  },
});

const EVENTS = 20_000;

/** It starts from a calendar of 20,000 events. They begin in two hours, so that none rings in another act. */
const withCalendar = (name, act, prepare = () => {}) => ({
  name: `calendar-${name}`,
  async prepare(chat) {
    chat.sites.working.showEvents(EVENTS, Date.now() + 2 * HOUR);
    if (name !== "follow" && !chat.value(`select count(*) from calendars where ${MINE}`))
      await followCalendar(chat);
    prepare(chat);
  },
  async act(chat) {
    await act(chat);
    await chat.settled();
  },
  check: (chat) =>
    equal(chat.value(`select count(*) from calendar_events where ${MINE} and gone_at is null`), EVENTS),
});

const followCalendar = (chat) => chat.say(`${chat.sites.working.url}/work.ics`, /Following Work/);

const BEYOND_THE_MENU = [
  dashboard("dashboard-week", "/", /Call rent 1\b/),
  dashboard("dashboard-schedules", "/schedules", /Daily digest 1\b/),
  dashboard("dashboard-rules", "/rules", /Rule 1\b/),
  dashboard("dashboard-lists", "/lists", /Aisle 1\b/),
  {
    name: "ical-file",
    prepare: async ({ say }) => /http\S+/.exec((await say("/ical replace", /\/ical\//)).text)[0],
    act: async (_chat, address) => match(await (await fetch(address)).text(), /BEGIN:VEVENT/),
  },
  // With no list named, each of them is searched.
  {
    name: "list-search",
    act: (chat) => chat.say("untick thing 499", /Which list|Put back|like that already/),
  },
  { name: "list-whole", act: (chat) => chat.say("tick everything on the aisle 1 list", /all ticked/) },
  withCalendar("follow", followCalendar),
  withCalendar(
    "all-moved",
    (chat) => chat.say("refresh my calendar", /✅ checked/),
    (chat) => chat.sites.working.showEvents(EVENTS, Date.now() + 3 * HOUR),
  ),
  withCalendar("rings", (chat) => chat.say("ring 30 minutes before work events", /30 min before/)),
  withCalendar("week", (chat) => chat.say("/week", /📆|1\. /)),
  withCalendar("reminder", (chat) => chat.say("remind me an hour before meeting 19999", /Follows/)),
  ...["digest", "briefing", "resurface", "rss_poll"].map(job),

  hanging("hanging-links", (chat, site) =>
    chat.person.say(addresses(site, LIMITS.linksPerMessage).join("\n")),
  ),
  hanging("hanging-schedules", (chat, site) =>
    chat.schedule(
      "rss",
      addresses(site, 32).map((feedUrl) => ({ feedUrl })),
    ),
  ),
  watches,
  hanging("hanging-watches", (chat, site) =>
    chat.schedule(
      "watch",
      addresses(site, 32).map((url) => ({ url })),
    ),
  ),
  plugin("throws", /Thrown from a timer/),
  plugin("rejects", /Left unhandled/),
  plugin("loops", /stopped responding/),

  {
    name: "/export",
    movesData: true,
    // Above what Telegram takes, the answer names the command that makes it.
    act: (chat) => chat.say("/export", /📦|larger than Telegram/),
  },
  { name: "export", movesData: true, act: exportChat },

  {
    name: "overdue-rules",
    prepare: (chat) => chat.value("select max(id) from runs"),
    async act(chat) {
      chat.write(`update timers set due_at = ${Date.now()} where ${MINE} and kind = 'review'`);
      await chat.settled();
    },
    check(chat, lastRun) {
      ok(
        chat.value(
          `select count(*) from runs where id > ${lastRun} and subject = 'rule' and status = 'success'`,
        ),
        "No rule ran",
      );
    },
  },
  flood(
    "back-after-30-days",
    `${REPEATS} and timing not like '%YEARLY%' and timing not like '%MONTHLY%'`,
    () => Date.now() - 30 * DAY,
  ),
  flood("all-at-once", REMINDERS, Date.now, (at) => `, timing = json_object('kind', 'once', 'at', ${at})`),

  {
    name: "import",
    movesData: true,
    async prepare(chat) {
      if (!existsSync(exportFile(chat))) await exportChat(chat);

      // It steps aside for its copy. Erasing it would go on all through the import.
      chat.write(
        `update workspaces set chat_id = -1, state = 'closed' where id = ${CROWDED_CHAT}; delete from timers where ${MINE}`,
      );
    },
    act: (chat) => chat.tickler(["import", exportFile(chat)], /^Chat \d+: imported/m),
    check: (chat) => chat.say("/feeds", /Journal \d/),
  },
  {
    name: "/forget",
    async act(chat) {
      await chat.say("/forget", /Erase everything/);
      await chat.gets(/erased/, (person) => person.press("Erase everything"));
    },
  },
];

export const ACTS = [...commandActs(BEYOND_THE_MENU), ...BEYOND_THE_MENU];
