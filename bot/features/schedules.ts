import type { Button } from "../../src/base/text/message.ts";
import { historyList, runCard, whyCard } from "../../src/chat/overview/runs.ts";
import * as actions from "../../src/engine/cards/actions.ts";
import { receipt } from "../../src/engine/changes/hooks.ts";
import { findItem } from "../../src/engine/changes/items.ts";
import { findJobType } from "../../src/engine/plugins/config.ts";
import { getRun } from "../../src/engine/runs/runs.ts";
import { timeContext } from "../../src/engine/scope.ts";
import { reviewNote } from "../../src/features/notes/rest.ts";
import { scheduleCard, scheduleList } from "../../src/features/schedules/cards/schedules.ts";
import {
  deleteSchedule,
  enableSchedule,
  listSchedules,
  runSchedule,
} from "../../src/features/schedules/operations.ts";
import { formatDay } from "../../src/language/format.ts";
import type { BotContext, Chat, Step } from "../context.ts";
import { Feature } from "../feature.ts";

const CHOSEN = "✓ ";
const STOPS =
  /^(?:please )?(?:stop|cancel|disable|pause|delete|remove|no more|(?:turn|switch) off)((?: [a-z]+){1,5})[.!]?$/;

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
    .onPress(actions.replaceSchedule, (chat, [id, oldId]) => {
      chat.show(scheduleCard(chat, findItem(chat, "schedule", id)));
      chat.say(receipt(chat, deleteSchedule(chat, { id: oldId })));
    })
    .onPress(actions.historyPage, (chat, [id, page]) => chat.show(historyList(chat, id, page)))
    .onPress(actions.openRun, (chat, [id]) => chat.show(runCard(chat, getRun(chat, { id }))))
    .onPress(actions.runNow, (chat, [id]) => run(chat, id, false))
    .onPress(actions.forceRun, (chat, [id]) => run(chat, id, true))
    .onPress(actions.jobButton, pressJobButton);
}

/** "Stop the briefing" opens its card, which can disable or delete it. */
export function stopRequest(ctx: BotContext): Step | null {
  const named = STOPS.exec(ctx.said.text.toLowerCase())?.[1];
  const jobType = ctx
    .scope()
    .core.jobTypes.find(({ words }) =>
      words.some((word) => named?.replace(/s$/, "").endsWith(word.replace(/s$/, ""))),
    );
  if (!jobType) return null;

  return (chat) => {
    const [only, other] = listSchedules(chat, {}).filter((schedule) => schedule.jobType === jobType.type);

    chat.say(only && !other ? scheduleCard(chat, only) : scheduleList(chat, 0));
  };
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
