import { UserError } from "../../base/errors.ts";
import type { Message, NumberedRow } from "../../base/text/message.ts";
import { phrase, t } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { tasks } from "../../db/tables.ts";
import { lastDone } from "../../engine/runs/answering.ts";
import type { Scope } from "../../engine/scope.ts";
import { alreadyDone } from "../../features/log/cards/who.ts";
import { finishedAs } from "../../features/log/twice.ts";
import { deadlineFilterIn, nameAfter, readPositions } from "../../language/index.ts";
import { applyEdit } from "../edits/apply.ts";
import { itemLookups } from "../requests/lookups.ts";
import { askWhichItem } from "../requests/which.ts";
import { applyToMany } from "./apply.ts";
import { changePicks } from "./edit.ts";
import { numberedList } from "./numbered.ts";
import { finishOne } from "./one.ts";
import { bulkReceipt, named } from "./receipt.ts";
import type { Picked } from "./select.ts";

const FINISH = { kind: "finish" } as const;

export function doneByWords(scope: Scope, words: string, repliedId: number | undefined): Message {
  const positions = readPositions(words);
  const { rows = [], more } = (positions && numberedList(scope, repliedId)) || {};
  const numbers = positions === "all" ? rows.map(({ number }) => number) : (positions ?? []);
  if (rows.some(({ number }) => numbers.includes(number)))
    return doneByNumbers(scope, rows, numbers, positions === "all" && more !== undefined);
  if (deadlineFilterIn(words) === "overdue") return applyToMany(scope, { state: "overdue" }, FINISH);

  // A small number is a line of some list, and never "chapter 2". A long one may name "invoice 1040".
  const mayBeName = !positions || (numbers.length === 1 && (numbers[0] ?? 0) > 99);
  const found = mayBeName ? itemLookups(scope, repliedId).itemsNamed(nameAfter("done", words)) : undefined;
  const [fitting = [], near = []] = [found?.fitting, found?.near].map((items) =>
    items?.filter(({ kind }) => kind === "task"),
  );
  const [only, other] = fitting;
  if (only && !other) return applyEdit(scope, only, FINISH);

  const done = !only && found && finishedAs(scope, nameAfter("done", words));
  if (done) throw new UserError(alreadyDone(scope, done));

  const items = only ? fitting : near;
  if (items.length > 0)
    return askWhichItem(scope, { kind: "whichItem", edit: FINISH, items, missing: only ? undefined : words });

  throw new UserError(
    positions
      ? noSuchLine(rows)
      : phrase("Nothing open fits “{words}”. /tasks and /reminders list what there is.", {
          words: oneLine(words, 60),
        }),
  );
}

function noSuchLine(rows: NumberedRow[]): ReturnType<typeof phrase> {
  const [first, last] = [rows[0]?.number, rows.at(-1)?.number];

  return first === undefined || last === undefined
    ? phrase("I have no numbered list to go by. Open /tasks, /reminders or /today first.")
    : phrase("The list shows {first} to {last}, so I changed nothing.", { first, last });
}

function doneByNumbers(scope: Scope, rows: NumberedRow[], numbers: number[], leavesPages: boolean): Message {
  const unknown: string[] = [];
  const picks = numbers.flatMap((number): Picked | [] => {
    const row = rows.find((each) => each.number === number);
    const item = row && scope.rows(tasks).get(row.taskId);
    if (!item) unknown.push(String(number));

    return row && item ? { item, at: row.at, runId: row.runId } : [];
  });

  const bulk = changePicks(scope, picks, (pick) => {
    const { id } = pick.item;
    if (scope.rows(tasks).get(id)?.status === "done")
      throw new UserError(alreadyDone(scope, lastDone(scope, id)));

    finishOne(scope, pick);
  });

  return bulkReceipt(
    scope,
    bulk,
    unknown.length > 0 &&
      t("⚠️ No reminder or task on the list has the number {numbers}.", { numbers: named(unknown) }),
    leavesPages && t("That was only the open page. The list's other pages are unchanged."),
  );
}
