import * as actions from "../../src/cards/actions.ts";
import { receipt } from "../../src/cards/receipts.ts";
import { historyList, runCard, whyCard } from "../../src/cards/runs.ts";
import { scheduleCard, scheduleList } from "../../src/cards/schedules.ts";
import { findItem } from "../../src/changes/items.ts";
import { reviewNote } from "../../src/notes/rest.ts";
import { getRun } from "../../src/runs/runs.ts";
import { findJobType } from "../../src/schedules/config.ts";
import { deleteSchedule, enableSchedule, runSchedule } from "../../src/schedules/operations.ts";
import type { Button } from "../../src/text/message.ts";
import { formatDay } from "../../src/time/format.ts";
import { timeContext } from "../../src/workspaces/scope.ts";
import type { BotContext, Chat } from "../context.ts";
import { Feature } from "../feature.ts";

const CHOSEN = "✓ ";

export function schedules(): Feature {
  return new Feature()
    .onCommand("schedules", (chat) => chat.say(scheduleList(chat, 0)))
    .onCommand("why", (chat, about) => chat.say(whyCard(chat, about)))
    .onPress(actions.schedulesPage, (chat, [page]) => chat.show(scheduleList(chat, page)))
    .onPress(actions.openSchedule, (chat, [id]) =>
      chat.show(scheduleCard(chat, findItem(chat, "schedule", id))),
    )
    .onPress(actions.switchSchedule, (chat, [id, enabled]) =>
      chat.show(scheduleCard(chat, enableSchedule(chat, { id, enabled }).item)),
    )
    .onPress(actions.dropSchedule, (chat, [id]) => chat.show(receipt(chat, deleteSchedule(chat, { id }))))
    .onPress(actions.historyPage, (chat, [id, page]) => chat.show(historyList(chat, id, page)))
    .onPress(actions.openRun, (chat, [id]) => chat.show(runCard(chat, getRun(chat, { id }))))
    .onPress(actions.runNow, (chat, [id]) => run(chat, id, false))
    .onPress(actions.forceRun, (chat, [id]) => run(chat, id, true))
    .onPress(actions.jobButton, pressJobButton);
}

function run(chat: Chat, id: number, force: boolean): void {
  runSchedule(chat, { id, force });
  chat.toast("Running it now…");
}

function pressJobButton(chat: Chat, [type, value]: [string, string], ctx: BotContext): void {
  const notice = findJobType(chat.core, type).onButton?.(value, {
    reviewNote: (id, verdict) => reviewNote(chat, { id, verdict }),
    formatDay: (at) => formatDay(at, timeContext(chat)),
  });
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
