import { z } from "zod";
import { UserError } from "../../../base/errors.ts";
import { dotted } from "../../../base/text/rich.ts";
import { oneLine } from "../../../base/text/words.ts";
import type { Scope } from "../../../engine/scope.ts";
import { nameOf } from "../../../engine/timers/timed.ts";
import { peopleIn, readDays } from "../../../language/index.ts";
import type { Assigning, Who } from "../../../language/whom.ts";
import { applyEdit } from "../../edits/apply.ts";
import { refOf } from "../../edits/item.ts";
import { agendaOf } from "../../people/finding.ts";
import { companyOf } from "../../people/whom.ts";
import { askWhichItem } from "../../requests/which.ts";
import { itemsMeant } from "./change.ts";
import { defineTool, type ToolOutcome } from "./tool.ts";

const input = z.object({
  action: z.enum([
    "assign",
    "add",
    "remove",
    "take_turns",
    "take_turns_when_done",
    "swap",
    "this_time",
    "show",
  ]),
  item: z.string().max(200).optional().describe("Its title"),
  people: z.array(z.string().max(100)).max(30).default([]).describe('Names as typed, "me" or "everyone"'),
  when: z.string().optional().describe("For show: the days, in English"),
});

type Args = z.output<typeof input>;

const EDITS: Record<Exclude<Args["action"], "show">, Pick<Assigning, "how" | "turns">> = {
  assign: { how: "set" },
  add: { how: "add" },
  remove: { how: "remove" },
  take_turns: { how: "set", turns: "calendar" },
  take_turns_when_done: { how: "set", turns: "done" },
  swap: { how: "swap" },
  this_time: { how: "cover" },
};

const meant = (scope: Scope, { item }: Args): ReturnType<typeof itemsMeant> =>
  itemsMeant(scope, { action: "move", items: item ? [item] : [] });

export const peopleTool = defineTool({
  name: "manage_people",
  describe: () =>
    "Sets which members of this group a reminder or task is for, or shows what one has. For a new item, add it first.",
  input,
  nameOf: () => "",

  caution(scope, args) {
    if (args.action === "show") return null;

    const what = oneLine(meant(scope, args).items.map(nameOf).join(", "), 300);
    return { verb: "change", what, details: dotted(...args.people) };
  },

  run(scope, args): ToolOutcome {
    if (!scope.workspace.isGroup) throw new UserError("Only in a group can an item be for someone.");

    const company = companyOf(scope);
    const people = args.people.flatMap(
      (name): Who[] => peopleIn(name, company)?.people ?? [{ is: "named", name }],
    );
    const result = "The user sees the result, or a question. Do nothing more about it in this turn.";

    if (args.action === "show") {
      const days = args.when === undefined ? undefined : readDays(args.when, { daysAhead: 0 });
      if (args.when && !days)
        throw new UserError("when: write the days in English, such as Friday or next week.");

      return {
        shown: agendaOf(scope, { people: people.length > 0 ? people : [{ is: "me" }] }, { days }),
        result,
      };
    }

    const edit = { kind: "assign", ...EDITS[args.action], people } as const;
    const { items, isSure } = meant(scope, args);
    const offered = items.map((item) => ({ ...refOf(item), name: nameOf(item), awaitsDone: true }));
    const [only] = isSure ? offered : [];

    return {
      card: only
        ? applyEdit(scope, only, edit)
        : askWhichItem(scope, { kind: "whichItem", edit, items: offered }),
      result,
    };
  },
});
