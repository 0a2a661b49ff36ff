import { z } from "zod";
import { UserError } from "../../../base/errors.ts";
import { dotted } from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { clipBytes, oneLine } from "../../../base/text/words.ts";
import { logCard } from "../../../features/log/cards/log.ts";
import { stockLine } from "../../../features/log/cards/stock.ts";
import { setStock, type stockInput } from "../../../features/log/stock.ts";
import { repeatsNamed } from "../../log.ts";
import { confirmed, defineTool, type ToolOutcome } from "./tool.ts";
import { isOwnText } from "./views.ts";

const amount = z.coerce.number().optional();

const input = z.object({
  item: z.string().max(200),
  left: amount,
  added: amount,
  perDose: amount,
  unit: z.string().optional(),
  stops: z.boolean().optional(),
});

const changesStock = ({ left, added, perDose, stops }: z.output<typeof stockInput>): boolean =>
  stops === true || (left ?? added ?? perDose) !== undefined;

export const logTool = defineTool({
  name: "log_and_stock",
  describe: () =>
    "With only item (a repeat's title), shows who did it when, its streak and stock. left, added (a refill) and perDose set its stock; stops ends counting.",
  input,
  nameOf: () => "",

  caution(scope, { item, ...stock }) {
    if (!changesStock(stock)) return null;

    const { left, added, perDose, stops } = stock;
    const details = dotted(
      stops && t("Stop counting"),
      left !== undefined && t("{count, number} left", { count: left }),
      added !== undefined && t("{count, number} more", { count: added }),
      perDose !== undefined && t("{count, number} per dose", { count: perDose }),
    );

    return { verb: "change", what: oneLine(repeatsNamed(scope, item)[0]?.title ?? item, 200), details };
  },

  run(scope, { item, ...stock }): ToolOutcome {
    const [task, other] = repeatsNamed(scope, item);
    if (!task || other)
      throw new UserError("Several repeats fit that. Give the whole title, or ask the user which.");

    if (changesStock(stock)) {
      const change = setStock(scope, { id: task.id, ...stock });

      return confirmed(scope, change, stockLine(scope, change.item));
    }

    const shown = logCard(scope, task);
    // In a group it holds the names that members gave themselves.
    const outsideText = !isOwnText(task) || scope.workspace.isGroup;

    return { shown, result: { userSees: clipBytes(shown.text, 1200) }, outsideText };
  },
});
