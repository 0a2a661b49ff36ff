// Which reminder "tell Bo if I haven't" or "stop telling Bo" is about.
import { and, isNotNull } from "drizzle-orm";
import { UserError } from "../../base/errors.ts";
import type { Message } from "../../base/text/message.ts";
import { phrase } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { type Task, tasks } from "../../db/tables.ts";
import { itemFinder, type Named } from "../../engine/named.ts";
import { longRows } from "../../engine/patience.ts";
import type { Scope } from "../../engine/scope.ts";
import { fitsName } from "../../features/agreements/names.ts";
import { OPEN } from "../../features/reminders/operations.ts";
import type { AlertSentence } from "../../language/alerts.ts";
import { applyEdit } from "../edits/apply.ts";
import { refOf } from "../edits/item.ts";
import { itemsInMind } from "../requests/in-mind.ts";
import { askWhichItem } from "../requests/which.ts";

export function changeAlert(scope: Scope, said: AlertSentence, repliedTo: number | undefined): Message {
  const edit = { kind: "alert", wish: said.wish } as const;
  const among = said.wish ? undefined : alerting(scope, said.name);
  const { items, isSure, missing } = meant(scope, said.about, among, repliedTo);

  const [only, other] = items;
  if (only && !other && isSure) return applyEdit(scope, refOf(only), edit);
  if (!only && missing === undefined)
    throw new UserError(
      phrase("Which reminder? Say it as in “tell Bo if I haven't done the pills after 30 minutes”."),
    );

  const named = items.map((item) => ({ ...refOf(item), name: "", awaitsDone: false }));
  return askWhichItem(scope, { kind: "whichItem", edit, items: named, missing });
}

function alerting(scope: Scope, name: string | undefined): Task[] {
  const found = longRows(scope, tasks, and(OPEN, isNotNull(tasks.alert))).filter(
    ({ alert }) => name === undefined || fitsName(alert?.name ?? "", name),
  );
  if (found.length > 0) return found;

  throw new UserError(
    name === undefined
      ? phrase("No reminder here tells anyone, so nothing is changed.")
      : phrase("No reminder here tells {name}, so nothing is changed.", { name: oneLine(name, 40) }),
  );
}

function meant(
  scope: Scope,
  about: string,
  among: Named[] | undefined,
  repliedTo: number | undefined,
): { items: Named[]; isSure: boolean; missing?: string } {
  if (about) {
    const { fitting, near } = itemFinder(scope, among)(about);

    return fitting.length > 0
      ? { items: fitting, isSure: true }
      : { items: near, isSure: false, missing: about };
  }

  const inMind = itemsInMind(scope, repliedTo);
  if (!among) return inMind;

  const shown = among.filter(({ id }) => inMind.items.some((item) => "title" in item && item.id === id));
  return { items: inMind.isSure && shown.length > 0 ? shown : among, isSure: true };
}
