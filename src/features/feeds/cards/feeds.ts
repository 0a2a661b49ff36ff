import { type Button, type Message, message } from "../../../base/text/message.ts";
import { bold, dotted, lines, linked, type Rich, rich, struck } from "../../../base/text/rich.ts";
import { word } from "../../../base/text/t.ts";
import { oneLine, plural } from "../../../base/text/words.ts";
import type { FeedRow } from "../../../db/tables.ts";
import * as actions from "../../../engine/cards/actions.ts";
import { goneMark, OUTCOME_MARKS, undoButton } from "../../../engine/cards/outcome.ts";
import { listButtons, pageWindow } from "../../../engine/cards/paging.ts";
import { nextLabel } from "../../../engine/cards/timing.ts";
import type { Change } from "../../../engine/changes/change.ts";
import type { Story } from "../../../engine/plugins/haul.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { formatInstant } from "../../../language/format.ts";
import { describeTiming } from "../../../language/index.ts";
import { listSchedules } from "../../schedules/operations.ts";
import { feedName } from "../check.ts";
import { pollSchedule, subscribedFeeds } from "../library.ts";

function health(
  scope: Scope,
  { enabled, error, checkedAt, failuresInARow, retryAt, toldToWait }: FeedRow,
): string {
  if (!enabled) return error ? `⛔ stopped. ${oneLine(word(error), 150)}` : "⏸ paused";
  if (toldToWait && retryAt !== null && retryAt > scope.now)
    return `⏳ the site asked me to wait until ${formatInstant(retryAt, timeContext(scope))}`;
  if (error)
    return `⚠️ failed ${failuresInARow === 1 ? "once" : `${failuresInARow} times running`}. ${oneLine(word(error), 150)}`;

  return checkedAt === null
    ? "⏳ not checked yet"
    : `✅ checked ${formatInstant(checkedAt, timeContext(scope))}`;
}

function pollLine(scope: Scope): string {
  const schedule = pollSchedule(scope);
  const next = schedule && nextLabel(scope, schedule);
  if (!schedule || !next) return "Feeds are not being checked. Say “poll my feeds every 4 hours” to start.";

  return `Checks: ${describeTiming(schedule.timing, timeContext(scope, schedule))} · next ${next}`;
}

function choices({ include, exclude, waitsForDigest }: FeedRow): (string | false)[] {
  return [
    include.length > 0 && `Only with: ${include.join(", ")}`,
    exclude.length > 0 && `Never with: ${exclude.join(", ")}`,
    waitsForDigest && "New posts wait for your digest",
  ];
}

function feedButtons({ id, enabled, waitsForDigest }: FeedRow): Button[][] {
  return [
    [
      actions.refresh.button("Refresh", id),
      actions.filterFeed.button("Filter", id),
      actions.switchFeed.button(enabled ? "Pause" : "Resume", id, !enabled),
    ],
    [
      actions.holdFeed.button(waitsForDigest ? "Send as they come" : "Wait for digest", id, !waitsForDigest),
      actions.dropFeed.button("Remove", id),
      actions.feedsPage.button("‹ All", 0),
    ],
  ];
}

function details(scope: Scope, feed: FeedRow, mark: string): Rich {
  return lines(
    rich(mark, bold(feedName(feed))),
    shownAddress(feed.url),
    health(scope, feed),
    ...choices(feed),
    digestHint(scope, feed),
  );
}

/** A private feed's password stays out of the chat. */
function shownAddress(url: string): string {
  return oneLine(url.replace(/\/\/[^/@]*@/, "//"), 300);
}

function digestHint(scope: Scope, { waitsForDigest }: FeedRow): string | false {
  const hasDigest = listSchedules(scope, {}).some(({ jobType, enabled }) => jobType === "digest" && enabled);

  return waitsForDigest && !hasDigest && "You have no digest yet. Try “digest every day at 8am”.";
}

export function feedCard(scope: Scope, feed: FeedRow, mark = "📡 "): Message {
  return message(details(scope, feed, mark), ...feedButtons(feed));
}

export function feedReceipt(scope: Scope, change: Change<"feed">): Message {
  const feed = change.item;
  if (feed.deletedAt !== null)
    return message(rich(goneMark(change), struck(feedName(feed))), [undoButton(change)]);

  return message(details(scope, feed, OUTCOME_MARKS[change.outcome]), [
    actions.openFeed.button("Edit", feed.id),
    undoButton(change),
  ]);
}

export function subscribedCard(scope: Scope, feed: FeedRow, entries: Story[]): Message {
  const latest = entries.find(({ title }) => title);

  return message(
    lines(
      rich("✅ Subscribed: ", bold(feedName(feed))),
      latest && rich("Latest: ", linked(oneLine(latest.title, 100), latest.url)),
      "You get what it posts from now on.",
      ...choices(feed),
      pollLine(scope),
    ),
    ...feedButtons(feed),
  );
}

export function feedNotice(feed: FeedRow): Message {
  const what = feed.enabled
    ? " keeps failing. I still try it once a day."
    : " has stopped, and I no longer check it.";

  return message(lines(rich("⚠️ ", bold(feedName(feed)), what), feed.error && word(feed.error)), [
    actions.openFeed.button("Open", feed.id),
  ]);
}

/** Those that fail are left alone for a while, so a poll's "nothing new" says nothing of them. */
export function failingLine(scope: Scope): string | false {
  const all = subscribedFeeds(scope);
  const failing = all.filter(({ error }) => error !== null).length;

  return (
    failing > 0 &&
    `⚠️ ${failing} of ${plural(all.length, "feed")} failed when last checked. /feeds has the reasons.`
  );
}

export function feedList(scope: Scope, page: number): Message {
  // Those that need a look come first.
  const all = subscribedFeeds(scope).sort(
    (one, other) => Number(other.error !== null) - Number(one.error !== null),
  );
  if (all.length === 0)
    return message("No feeds yet. Try “/subscribe example.com”, or send me an OPML file.");

  const { offset, limit } = pageWindow(page, all.length);
  const shown = all.slice(offset, offset + limit);

  return message(
    lines(
      `📡 ${plural(all.length, "feed")}`,
      pollLine(scope),
      all.length > limit && failingLine(scope),
      ...shown.map((feed, index) =>
        dotted(rich(`${offset + index + 1}. `, bold(feedName(feed))), health(scope, feed)),
      ),
    ),
    ...listButtons(
      { ids: shown.map(({ id }) => id), offset, total: all.length },
      actions.openFeed.button,
      actions.feedsPage.button,
    ),
  );
}
