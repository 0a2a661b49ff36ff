// Gives the readers of typed tasks what they need to know about the chat.

import { and, isNull } from "drizzle-orm";
import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import type { Policy } from "../../db/shapes/task.ts";
import { tasks } from "../../db/tables.ts";
import type { Scope } from "../../engine/scope.ts";
import { readEstimate, readNotices, readTypedTask, type TypedTask } from "../../language/index.ts";
import { DAY, MINUTE } from "../../time/units.ts";
import { isInAnyCase } from "./any-case.ts";
import { deadlineContext, followUpContext, weekOf } from "./deadlines.ts";

const MOST_NOTICES = 10;

export function isClient(scope: Scope, name: string): boolean {
  return Boolean(scope.rows(tasks).first(and(isNull(tasks.deletedAt), isInAnyCase(tasks.client, name))));
}

export function readTask(scope: Scope, text: string): TypedTask {
  return readTypedTask(text, {
    deadline: deadlineContext(scope),
    followUp: followUpContext(scope),
    week: weekOf(scope),
    isClient: (name) => isClient(scope, name),
  });
}

export function estimateIn(scope: Scope, text: string): number | null {
  return readEstimate(text, weekOf(scope));
}

export function customPolicy(text: string): Policy {
  const typed = readNotices(text);
  const descending = (numbers: number[]): number[] => [...new Set(numbers)].sort((one, other) => other - one);
  const [daysBefore, minutesBefore] = [descending(typed.daysBefore), descending(typed.minutesBefore)];

  if (Math.max(daysBefore.length, minutesBefore.length) > MOST_NOTICES)
    throw new UserError(
      phrase("That is over {most} notices. Name fewer, or send /cancel.", { most: MOST_NOTICES }),
    );
  if (Math.max(...daysBefore, (Math.max(...minutesBefore) * MINUTE) / DAY) > 366)
    throw new UserError(phrase("A notice comes at most a year ahead. Name a shorter time, or send /cancel."));

  return { kind: "custom", daysBefore, minutesBefore };
}
