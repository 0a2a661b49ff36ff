import { message } from "../../src/base/text/message.ts";
import { bold } from "../../src/base/text/rich.ts";
import { t } from "../../src/base/text/t.ts";
import { undoInGroup } from "../../src/chat/agenda/group-rows.ts";
import { undoneReceipt } from "../../src/chat/bulk/receipt.ts";
import { undoBulk } from "../../src/chat/bulk/undo.ts";
import { setTimezone } from "../../src/chat/workspace/operations.ts";
import { restorePause } from "../../src/chat/workspace/pause.ts";
import { pauseCard } from "../../src/chat/workspace/pause-card.ts";
import { zoneReceipt } from "../../src/chat/workspace/settings-card.ts";
import { receipt } from "../../src/engine/changes/hooks.ts";
import { lastAct, noteSetting } from "../../src/engine/changes/last.ts";
import { bulkUnderWay } from "../../src/engine/changes/long-bulk.ts";
import { undoChange } from "../../src/engine/changes/undo.ts";
import { reopenOccurrence } from "../../src/features/reminders/answers.ts";
import { redrawRing } from "../../src/features/reminders/redraw.ts";
import type { Chat } from "../context.ts";

export function undoCommand(chat: Chat): void {
  const act = lastAct(chat);
  const begun = bulkUnderWay(chat);

  if (begun !== null) {
    chat.say(undoneReceipt(chat, undoBulk(chat, { id: begun })));
  } else if (!act) {
    chat.say(t("You have changed nothing in the last hour. An older receipt has its own Undo."));
  } else if ("isSetting" in act && act.previousZone) {
    chat.say(zoneReceipt(chat, setTimezone(chat, { timezone: act.previousZone })));

    // A second /undo must not change the zone back again.
    noteSetting(chat);
  } else if ("isSetting" in act && act.previousPause) {
    const [from, until] = act.previousPause;

    restorePause(chat, { from, until });
    chat.say(pauseCard(chat));
  } else if ("isSetting" in act && act.inGroup) {
    chat.say(undoInGroup(chat, ...act.inGroup));
  } else if ("isSetting" in act) {
    chat.say(t("Your last change was to a setting, so I undid nothing. /settings changes it back."));
  } else if ("change" in act && act.change.bulkId !== null) {
    chat.say(undoneReceipt(chat, undoBulk(chat, { id: act.change.bulkId })));
  } else if ("change" in act) {
    chat.say(receipt(chat, undoChange(chat, act.change)));
  } else {
    reopen(chat, act.runId);
  }
}

export function reopen(chat: Chat, runId: number): void {
  const { task } = reopenOccurrence(chat, { id: runId });

  redrawRing(chat, runId);
  chat.say(message(t.rich("↩️ Open again: {title}", { title: bold(task.title) })));
}
