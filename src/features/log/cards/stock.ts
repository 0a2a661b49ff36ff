import { type Message, message } from "../../../base/text/message.ts";
import { bold, lines } from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import type { Task } from "../../../db/tables.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { formatDay } from "../../../language/format.ts";
import { unitFor } from "../../../language/index.ts";
import { lastsUntil, stockLeft } from "../stock.ts";

export function leftWords(scope: Scope, task: Task): string | null {
  const { stock } = task;
  if (!stock) return null;

  const count = stockLeft(scope, task, stock);
  return stock.unit
    ? t("{count, number} {unit} left", { count, unit: unitFor(count, stock.unit) })
    : t("{count, number} left", { count });
}

export function stockLine(scope: Scope, task: Task): string | null {
  const { stock } = task;
  if (!stock) return null;

  const until = stockLeft(scope, task, stock) >= stock.perDose ? lastsUntil(scope, task, stock) : null;
  const parts = [
    leftWords(scope, task),
    stock.perDose !== 1 && t("{count, number} per dose", { count: stock.perDose }),
    stock.warnAt !== undefined && t("warning at {count, number}", { count: stock.warnAt }),
    until !== null && t("enough until {day}", { day: formatDay(until, timeContext(scope, task)) }),
  ];

  return `📦 ${parts.filter(Boolean).join(" · ")}`;
}

export function stockWarning(scope: Scope, task: Task): Message {
  const text = lines(
    t.rich("⚠️ Running out: {title}", { title: bold(oneLine(task.title, 200)) }),
    stockLine(scope, task),
    t("When you have more, reply with “got 60 more”."),
  );

  return { ...message(text), about: { kind: "task", id: task.id } };
}
