import { receipt } from "../../src/cards/receipts.ts";
import { lastAct } from "../../src/changes/last.ts";
import { undoChange } from "../../src/changes/undo.ts";
import { reopenOccurrence } from "../../src/tasks/answers.ts";
import { redrawRing } from "../../src/tasks/redraw.ts";
import { message } from "../../src/text/message.ts";
import { bold, rich } from "../../src/text/rich.ts";
import type { Chat } from "../context.ts";

export function undoCommand(chat: Chat): void {
  const act = lastAct(chat);

  if (!act) {
    chat.say(message("You have changed nothing in the last hour. An older receipt has its own Undo."));
  } else if ("isSetting" in act) {
    chat.say(
      message(
        "Your last change was to a setting, so I undid nothing. /settings changes it back, and /resume ends a pause.",
      ),
    );
  } else if ("change" in act) {
    chat.say(receipt(chat, undoChange(chat, act.change)));
  } else {
    const { task } = reopenOccurrence(chat, { id: act.runId });

    redrawRing(chat, act.runId);
    chat.say(message(rich("↩️ Open again: ", bold(task.title))));
  }
}
