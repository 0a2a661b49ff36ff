import { UserError } from "../../src/base/errors.ts";
import type { Button } from "../../src/base/text/message.ts";
import { t } from "../../src/base/text/t.ts";
import { historyList, runCard } from "../../src/chat/overview/runs.ts";
import { whyCard } from "../../src/chat/overview/why.ts";
import { setWatch, watchList } from "../../src/chat/requests/watches.ts";
import type { Schedule } from "../../src/db/tables.ts";
import { runNow } from "../../src/engine/cards/actions.ts";
import { receipt } from "../../src/engine/changes/hooks.ts";
import { findItem } from "../../src/engine/changes/items.ts";
import { findJobType } from "../../src/engine/plugins/config.ts";
import { isInstalled } from "../../src/engine/plugins/installed.ts";
import type { ButtonContext } from "../../src/engine/plugins/job-type.ts";
import { getRun } from "../../src/engine/runs/runs.ts";
import { type Scope, timeContext } from "../../src/engine/scope.ts";
import { reviewNote } from "../../src/features/notes/rest.ts";
import * as actions from "../../src/features/schedules/actions.ts";
import { scheduleCard, scheduleList } from "../../src/features/schedules/cards/schedules.ts";
import {
  deleteSchedule,
  enableSchedule,
  listSchedules,
  runSchedule,
} from "../../src/features/schedules/operations.ts";
import { formatDay } from "../../src/language/format.ts";
import { askedAbout } from "../../src/language/index.ts";
import { watchRequest } from "../../src/language/intent/watches.ts";
import type { BotContext, Chat } from "../context.ts";
import { Feature } from "../feature.ts";
import { situationOf } from "../situation.ts";

const CHOSEN = "✓ ";

function watchCommand(chat: Chat, text: string, ctx: BotContext): void {
  const intent = watchRequest(text, situationOf(ctx, false), true);
  if (intent?.kind === "refuse") throw new UserError(intent.reason);

  chat.say(
    intent?.kind === "watch"
      ? setWatch(chat, intent)
      : t(
          "Give the address and what to wait for: “tell me when example.com/lamp changes”, “…drops below 50” or “…is back in stock”.",
        ),
  );
}

export const schedules = new Feature()
  .onCommand("schedules", (chat) => chat.say(scheduleList(chat, 0)))
  .onCommand("watch", watchCommand)
  .onCommand("watches", (chat) => chat.say(watchList(chat, 0)))
  .onPressShow(actions.watchesPage, (chat, [page]) => watchList(chat, page))
  .onCommand("why", (chat, about) => chat.say(whyCard(chat, askedAbout(about))))
  .onPressShow(actions.schedulesPage, (chat, [page]) => scheduleList(chat, page))
  .onPressShow(actions.openSchedule, (chat, [id]) => scheduleCard(chat, findItem(chat, "schedule", id)))
  .onPressShow(actions.switchSchedule, (chat, [id, enabled]) =>
    scheduleCard(chat, enableSchedule(chat, { id, enabled }).item),
  )
  .onPressShow(actions.dropSchedule, (chat, [id]) => receipt(chat, deleteSchedule(chat, { id })))
  .onPress(actions.replaceSchedule, (chat, [id, oldId]) => {
    chat.show(scheduleCard(chat, findItem(chat, "schedule", id)));
    chat.say(receipt(chat, deleteSchedule(chat, { id: oldId })));
  })
  .onPressShow(actions.historyPage, (chat, [id, page]) => historyList(chat, id, page))
  .onPressShow(actions.openRun, (chat, [id]) => runCard(chat, getRun(chat, { id })))
  .onPress(runNow, (chat, [id]) => run(chat, id, false))
  .onPress(actions.forceRun, (chat, [id]) => run(chat, id, true))
  .onSlowPress(actions.jobButton, pressJobButton);

/** "Stop the briefing" opens its card, which can disable or delete it. With no single match it opens the list. */
export function showSchedules(chat: Chat, isMeant: (schedule: Schedule) => boolean): void {
  const [only, other] = listSchedules(chat, {}).filter(isMeant);

  chat.say(only && !other ? scheduleCard(chat, only) : scheduleList(chat, 0));
}

function run(chat: Chat, id: number, force: boolean): void {
  runSchedule(chat, { id, force });
  chat.toast(t("Running it now…"));
}

async function pressJobButton(ctx: BotContext, [type, value]: [string, string]): Promise<void> {
  const jobType = findJobType(ctx.scope().core, type);

  if (isInstalled(jobType)) {
    const notice = await jobType.press(value, buttonContext(ctx.scope()));
    ctx.commit((chat) => showPressed(chat, ctx, notice));
  } else {
    ctx.commit((chat) => showPressed(chat, ctx, jobType.onButton?.(value, buttonContext(chat))));
  }
}

function buttonContext(scope: Scope): ButtonContext {
  return {
    reviewNote: (id, verdict) => reviewNote(scope, { id, verdict }),
    formatDay: (at) => formatDay(at, timeContext(scope)),
  };
}

function showPressed(chat: Chat, ctx: BotContext, notice: string | undefined): void {
  if (notice) chat.toast(notice);

  // The pressed button is ticked, and the others of its row are not.
  const pressed = ctx.callbackQuery?.data;
  const rows = (ctx.msg?.reply_markup?.inline_keyboard ?? []).map((row): Button[] => {
    const buttons = row.flatMap((button) =>
      "callback_data" in button ? [{ text: button.text, data: button.callback_data }] : [],
    );
    if (!buttons.some(({ data }) => data === pressed)) return buttons;

    return buttons.map(({ text, data }) => ({
      data,
      text: (data === pressed ? CHOSEN : "") + text.replace(CHOSEN, ""),
    }));
  });

  if (rows.length > 0) chat.showButtons(rows);
}
