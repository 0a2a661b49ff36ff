import { formerLinkKey } from "../../src/io/net/former-story-keys.ts";
import { HOUR } from "../../src/time/units.ts";
import { against, count, where } from "../figures.ts";
import { withBot } from "../rig/bot.ts";
import { startFeedSite } from "../rig/feed-site.ts";
import { addSchedule } from "../seed/schedules.ts";
import { botLateness, steadyLoad } from "./lateness.ts";

const FEEDS_PER_CHAT = 20;
const FIRST_CHAT = 501;

/** Returns the chats. */
function subscribe(db, feeds) {
  const checkedAt = Date.now() - 4 * HOUR;
  const insert = db.prepare(`
    insert into feeds (workspace_id, url, given_url, name, baseline, etag, checked_at, created_at)
    values (@chat, @url, @url, @name, @baseline, @etag, @checkedAt, @checkedAt)`);

  const chats = feeds.map(({ url, name, old, etag = null }, index) => {
    const chat = FIRST_CHAT + Math.floor(index / FEEDS_PER_CHAT);

    insert.run({
      chat,
      url,
      name,
      etag,
      checkedAt,
      // A feed with only former keys is fetched whole, and those with an ETag are to answer 304.
      baseline: JSON.stringify(etag ? [] : old.map((link) => formerLinkKey(link))),
    });
    return chat;
  });

  // Otherwise the hour of the run would decide whether the new stories are sent.
  db.prepare(
    `update workspaces set preferences = '{"quietHours":"off"}' where id in (select workspace_id from feeds)`,
  ).run();
  return new Set(chats);
}

async function measure(run, bot, site) {
  const { db } = bot;
  const chats = db.transaction(subscribe).immediate(db, site.feeds);
  const value = (query) => db.prepare(query).pluck().get();

  // Chats share the default times, so all of their polls come due together.
  const pollAll = db.transaction((dueAt) => {
    for (const chat of chats)
      addSchedule(db, { chat, name: "Feeds", jobType: "rss_poll", cron: "0 */4 * * *", dueAt });
  });
  const result = await steadyLoad(run, bot, pollAll.immediate);

  const polls = "from runs where subject = 'schedule'";
  await bot.child.until("the polls to end", () => value(`select count(ended_at) ${polls}`) >= chats.size);

  const polled = new Set(site.requests.map(({ path }) => path).filter((path) => path.startsWith("/feeds/")))
    .size;
  const expected = site.feeds.reduce((sum, { fresh }) => sum + fresh, 0);
  const stored = value("select count(*) from notes");
  const errors = value(`select errors ${polls} and status != 'success'`);

  if (polled !== site.feeds.length || stored !== expected || errors)
    throw new Error(
      `${polled} feeds were polled, and ${stored} of ${expected} stories stored. ${errors ?? ""}`,
    );

  const seconds = value(`select max(ended_at) - min(scheduled_at) ${polls}`) / 1000;
  return {
    ...result,
    note: `${result.note}; the polls took ${seconds.toFixed(1)} s and stored ${stored} stories`,
  };
}

export async function* feeds(run) {
  const site = await startFeedSite(run.short ? 100 : 1000);
  const env = { ALLOW_PRIVATE_HOSTS: new URL(site.url).host };

  try {
    for (const queue of run.someQueues) {
      const idle = await botLateness(run, queue, run.largest);
      site.requests.length = 0;

      const result = await withBot(run, { name: "feeds", queue, size: run.largest, env }, (bot) =>
        measure(run, bot, site),
      );
      const name = `Lateness p99 while ${count(site.feeds.length)} feeds are polled (${where(queue, run.largest)})`;

      yield against({ measure: name, ...result, baseline: idle.value }, { atMost: 2 });
    }
  } finally {
    await site.close();
  }
}
