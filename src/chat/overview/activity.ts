import { eq } from "drizzle-orm";
import { type Message, message } from "../../base/text/message.ts";
import { bold, dotted, italic, lines, paragraphs, rich } from "../../base/text/rich.ts";
import { t, word } from "../../base/text/t.ts";
import { capitalised, oneLine } from "../../base/text/words.ts";
import { changes, rules, users } from "../../db/tables.ts";
import { pageWindow } from "../../engine/cards/paging.ts";
import { type Scope, timeContext } from "../../engine/scope.ts";
import { activityPage } from "../../features/tasks/cards/task-actions.ts";
import { formatDay, formatTime } from "../../language/format.ts";
import { whatChanged } from "./activity-words.ts";
import { type Activity, listActivity } from "./list-activity.ts";

function whoDidIt(scope: Scope, { ruleId, userId, via }: Activity["change"]): string {
  if (ruleId !== null) return `⚡ ${oneLine(scope.rows(rules).get(ruleId)?.name ?? "a deleted rule", 60)}`;
  if (userId === null) return via ? word(via) : t("the bot");

  // A group's card is read by everyone in it.
  const name =
    userId === scope.userId && userId === scope.workspace.chatId
      ? "you"
      : (scope.core.db.select().from(users).where(eq(users.id, userId)).get()?.name ?? "a member");
  return via ? t("{name}, through {via}", { name, via }) : name;
}

export function activityCard(scope: Scope, page: number): Message {
  const total = scope.rows(changes).count();
  if (total === 0)
    return message("Nothing has changed in the last 30 days. Try “/task Export the reel due Friday”.");

  const window = pageWindow(page, total);
  const context = timeContext(scope);
  const shown = window.offset / window.limit;
  let day = "";

  const entries = listActivity(scope, window).map(({ change, noun, name }) => {
    const heading =
      formatDay(change.createdAt, context) !== day && bold(capitalised(formatDay(change.createdAt, context)));
    day = formatDay(change.createdAt, context);

    return lines(
      heading,
      rich(
        `${capitalised(noun)} `,
        name !== null && bold(oneLine(name, 60)),
        `: ${oneLine(whatChanged(scope, change), 140)}`,
      ),
      dotted(
        italic(`${formatTime(change.createdAt, context)} by ${whoDidIt(scope, change)}`),
        change.undoneAt !== null && "undone",
      ),
    );
  });

  return message(paragraphs(...entries), [
    shown > 0 && activityPage.button("‹ Newer", shown - 1),
    window.offset + window.limit < total && activityPage.button("Older ›", shown + 1),
  ]);
}
