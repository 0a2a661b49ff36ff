import { type Message, message } from "../../../base/text/message.ts";
import { bold, lines, quote, rich } from "../../../base/text/rich.ts";
import { word } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import type { Run, Schedule } from "../../../db/tables.ts";
import * as actions from "../../../engine/cards/actions.ts";

export function failureNotice(schedule: Schedule, run: Run, failuresInARow: number): Message {
  return message(
    lines(
      rich(
        "⚠️ ",
        bold(schedule.name),
        failuresInARow > 1 ? ` has failed ${failuresInARow} times in a row.` : " failed.",
      ),
      quote(oneLine(word(run.errors.at(-1) ?? ""), 300)),
      "The schedule is unchanged and will run again at its next time.",
    ),
    [actions.openRun.button("Details", run.id), actions.runNow.button("Run now", schedule.id)],
  );
}
