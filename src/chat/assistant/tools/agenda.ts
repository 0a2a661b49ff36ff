import { z } from "zod";
import { UserError } from "../../../base/errors.ts";
import { clipBytes } from "../../../base/text/words.ts";
import { tasks } from "../../../db/tables.ts";
import { GROUP_MARK } from "../../../features/briefing/from-groups.ts";
import { EVENT_MARK } from "../../../features/calendars/cards/events.ts";
import { readDays } from "../../../language/index.ts";
import type { Question } from "../../../language/query.ts";
import { answerTo } from "../../agenda/answers.ts";
import { defineTool, type ToolOutcome } from "./tool.ts";
import { isOwnText } from "./views.ts";

const input = z.object({
  show: z.enum(["agenda", "overdue", "missed", "finished"]).default("agenda"),
  item: z.string().max(200).optional(),
  when: z.string().optional(),
});

export const agendaTool = defineTool({
  name: "show_agenda",
  describe: () => "Answers what is planned, overdue, missed or finished, or when one item is.",
  input,
  nameOf: () => "",

  run(scope, args): ToolOutcome {
    const shown = answerTo(scope, questionOf(args));
    const ids = [...(shown.numbered?.rows.map(({ taskId }) => taskId) ?? []), shown.about?.id ?? 0];

    return {
      shown,
      result: { userSees: clipBytes(shown.text, 1200) },
      // Others wrote the titles that come from a group or a calendar.
      outsideText:
        [GROUP_MARK, EVENT_MARK].some((mark) => shown.text.includes(mark)) ||
        ids.flatMap((id) => scope.rows(tasks).get(id) ?? []).some((task) => !isOwnText(task)),
    };
  },
});

function questionOf({ show, item, when }: z.output<typeof input>): Question {
  const days = when === undefined ? undefined : readDays(when, { daysAhead: 0 });
  if (when && !days)
    throw new UserError("when: write the days in English, such as Friday, next week or 3 to 7 May.");

  if (item)
    return { asks: show === "agenda" ? "when" : "whether", words: item, whole: item, days, needsFit: false };

  return show === "overdue" ? { asks: show } : { asks: show, days };
}
