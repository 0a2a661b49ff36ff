import { desc, eq, isNull, or } from "drizzle-orm";
import type { Steps } from "../../base/steps.ts";
import { type Message, message } from "../../base/text/message.ts";
import { bold, dotted, italic, lines, paragraphs, type Rich, rich } from "../../base/text/rich.ts";
import { t, word } from "../../base/text/t.ts";
import { capitalised, oneLine } from "../../base/text/words.ts";
import { changes, rules } from "../../db/tables.ts";
import { memberName } from "../../engine/access/members.ts";
import { pageWindow } from "../../engine/cards/paging.ts";
import type { StoredChange } from "../../engine/changes/change.ts";
import { ITEM_TABLES, type Item, type ItemKind } from "../../engine/changes/change.ts";
import { changesIn } from "../../engine/changes/together.ts";
import { longRead, readRows } from "../../engine/patience.ts";
import { type Scope, timeContext } from "../../engine/scope.ts";
import { nameOf } from "../../engine/timers/timed.ts";
import { agreementName } from "../../features/agreements/cards/agreements.ts";
import { calendarName } from "../../features/calendars/events.ts";
import { feedName } from "../../features/feeds/check.ts";
import { formatAmount } from "../../features/money/amounts.ts";
import { activityPage } from "../../features/tasks/actions.ts";
import { formatDay, formatTime } from "../../language/format.ts";
import { namesIn, tally } from "../bulk/receipt.ts";
import { whatChanged } from "./activity-words.ts";

/** A bulk is one entry, for which its first change stands. */
const ENTRIES = or(isNull(changes.bulkId), eq(changes.bulkId, changes.id));

export function activityCard(scope: Scope, page: number): Message {
  const total = scope.rows(changes).count(ENTRIES);
  if (total === 0)
    return message(t("Nothing has changed in the last 30 days. Try “/task Export the reel due Friday”."));

  const { offset, limit } = pageWindow(page, total);
  const context = timeContext(scope);
  const shown = scope.rows(changes).all(ENTRIES, { offset, limit, orderBy: [desc(changes.id)] });
  const days = shown.map(({ createdAt }) => capitalised(formatDay(createdAt, context)));

  const entries = shown.map((change, index) => {
    const time = formatTime(change.createdAt, context);
    const by = italic(t("{time} by {who}", { time, who: whoDidIt(scope, change) }));
    const heading = days[index] !== days[index - 1] && bold(days[index] ?? "");

    const { line, state } = longRead(scope, `entry ${change.id}`, entryOf(scope, change));

    return lines(heading, line, dotted(by, state));
  });

  return message(paragraphs(...entries), [
    offset > 0 && activityPage.button(t("‹ Newer"), offset / limit - 1),
    offset + limit < total && activityPage.button(t("Older ›"), offset / limit + 1),
  ]);
}

function* entryOf(scope: Scope, change: StoredChange): Steps<{ line: Rich; state: string | false }> {
  const made = change.bulkId === null ? [change] : yield* readRows(scope, changes, changesIn(change.bulkId));
  const undone = made.filter(({ undoneAt }) => undoneAt !== null).length;

  return {
    line: made.length > 1 ? rich(tally(made), ": ", namesIn(scope, made)) : changeLine(scope, change),
    state: undone > 0 && (undone === made.length ? t("undone") : t("partly undone")),
  };
}

/** An item that is gone for good has no name. */
function changeLine(scope: Scope, change: StoredChange): Rich {
  const item = scope.rows(ITEM_TABLES[change.kind]).get(change.itemId);

  return t.rich(
    "{kind, select, reminder {Reminder} task {Task} schedule {Schedule} note {Note} feed {Feed} rule {Rule} transaction {Charge} list {List} agreement {Agreement} calendar {Calendar} other {Subscription}} {name}: {change}",
    {
      kind: item && "kind" in item && item.kind === "reminder" ? "reminder" : change.kind,
      name: item ? bold(oneLine(labelOf(item), 60)) : "",
      change: oneLine(whatChanged(scope, change), 140),
    },
  );
}

function labelOf(item: Item<ItemKind>): string {
  if ("senderId" in item) return agreementName(item);
  if ("merchant" in item) return `${item.merchant} ${formatAmount(item)}`;
  if ("entries" in item) return item.name;
  if ("addressKey" in item) return calendarName(item);
  if ("siteUrl" in item) return feedName(item);
  if ("text" in item) return item.title ?? item.text;

  return nameOf(item);
}

function whoDidIt(scope: Scope, { ruleId, userId, via }: StoredChange): string {
  if (ruleId !== null) {
    const rule = scope.rows(rules).get(ruleId);

    return `⚡ ${rule ? oneLine(nameOf(rule), 60) : t("a deleted rule")}`;
  }
  if (userId === null) return via ? word(via) : t("the bot");

  // A group's card is read by everyone in it, so nobody there is "you".
  const name =
    userId === scope.userId && userId === scope.workspace.chatId ? t("you") : memberName(scope, userId);
  return via ? t("{name}, through {via}", { name, via }) : name;
}
