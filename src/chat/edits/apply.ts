import { isDeepStrictEqual } from "node:util";
import { UserError } from "../../base/errors.ts";
import type { Message } from "../../base/text/message.ts";
import { phrase, t } from "../../base/text/t.ts";
import type { Step } from "../../db/shapes/step.ts";
import { isTask, type Task } from "../../db/tables.ts";
import { receipt } from "../../engine/changes/hooks.ts";
import { closeQuestion, findQuestion } from "../../engine/questions/question.ts";
import { findOccurrence } from "../../engine/runs/occurrence.ts";
import type { Scope } from "../../engine/scope.ts";
import { setStock } from "../../features/log/stock.ts";
import type { Edit } from "../../language/edit.ts";
import type { Ringing } from "../../language/ringing.ts";
import { ONE } from "../../language/time/lengths.ts";
import type { Branch } from "../../language/time/resolve/branches.ts";
import { applyAssigning, tryAssigning } from "../people/assign.ts";
import { askTime, hintFor, USUAL_DAYS } from "../questions/time.ts";
import { askRinging, changeRinging } from "../ringing.ts";
import { type Asked, answerTo } from "./answer.ts";
import {
  type Editable,
  type Edited,
  findEditable,
  freshRing,
  type ItemRef,
  isSeries,
  refOf,
  waitingRing,
} from "./item.ts";
import { perform, performWithReceipt, purposeOf } from "./perform.ts";
import { meaningsOf } from "./plan.ts";
import { askAbout } from "./question.ts";

export type { Edited, ItemRef };

const MOST_OFFERED = 8;

/** Applies the edit and returns its receipt, or a question. An edit that has no meaning for the item throws. */
export function applyEdit(scope: Scope, ref: ItemRef, edit: Edit): Message {
  return { ...receiptOrQuestion(scope, ref, edit), edit };
}

function receiptOrQuestion(scope: Scope, ref: ItemRef, edit: Edit): Message {
  const item = findEditable(scope, ref);
  if (edit.kind === "assign") return applyAssigning(scope, item, edit);
  if (edit.kind === "stock") return receipt(scope, setStock(scope, { ...edit, id: asTask(item).id }));
  if (isRinging(edit)) {
    const change = changeRinging(scope, asTask(item), edit);

    return change ? receipt(scope, change) : askRinging(scope, asTask(item), edit);
  }

  if (edit.kind === "move" && !edit.to) return askWhen(scope, item, edit);
  if (edit.kind === "pause" && !edit.days && !edit.on && isTask(item) && isSeries(item))
    return askHowLong(scope, ref);

  const { steps, question } = weighed(meaningsOf(scope, item, edit));

  return question === null
    ? performWithReceipt(scope, item, steps[0])
    : askAbout(scope, item, edit, question, steps);
}

/** The same with no message. Null, with nothing changed or stored, where the person would have to be asked. */
export function tryEdit(scope: Scope, ref: ItemRef, edit: Edit): Edited | null {
  const item = findEditable(scope, ref);
  if (edit.kind === "assign") return tryAssigning(scope, item, edit);
  if (edit.kind === "stock") return setStock(scope, { ...edit, id: asTask(item).id });
  if (isRinging(edit)) return changeRinging(scope, asTask(item), edit);
  if (edit.kind === "move" && !edit.to) return null;

  const { steps, question } = weighed(meaningsOf(scope, item, edit));
  return question === null ? perform(scope, item, steps[0]) : null;
}

export const isRinging = (edit: Edit): edit is Ringing =>
  ["warn", "unwarn", "nag", "unnag", "alert"].includes(edit.kind);

function asTask(item: Editable): Task {
  if (!("title" in item)) throw new UserError(phrase("Only reminders and tasks can warn or nag."));

  return item;
}

/** The steps that are possible, and the question between them if there is one to ask. */
export function weighed(meanings: Branch<Step>[]): { steps: [Step, ...Step[]]; question: string | null } {
  const possible = meanings.flatMap(({ result, answers }) =>
    result instanceof UserError ? [] : { result, answers },
  );
  const [first, ...others] = possible
    .map(({ result }) => result)
    .filter((step, index, all) => all.findIndex((other) => isDeepStrictEqual(other, step)) === index);
  if (!first) throw meanings[0]?.result;

  const forks = possible.flatMap(({ answers }) => answers.map(({ fork }) => fork));
  if (others.length === 0 && forks.every(({ settlesItself }) => settlesItself))
    return { steps: [first], question: null };

  const questions = [...new Set(forks.map(({ question }) => question))];
  return { steps: [first, ...others.slice(0, MOST_OFFERED - 1)], question: questions[0] ?? "" };
}

function askWhen(scope: Scope, item: Editable, edit: Edit): Message {
  const question = isTask(item) ? t("When is it due instead?") : t("When should it ring instead?");
  if (item.timing.kind !== "once" && item.timing.kind !== "none")
    return askAbout(scope, item, edit, question, [], hintFor(scope, false));

  return askTime(scope, purposeOf(item), question, isTask(item) ? USUAL_DAYS.task : []);
}

/** The usual lengths of a pause, as buttons. */
export function askHowLong(scope: Scope, ref: ItemRef): Message {
  const item = findEditable(scope, ref);
  const timed = [ONE.days, ONE.weeks, ONE.fortnights, ONE.months]
    .flatMap((shift) => meaningsOf(scope, item, { kind: "pause", days: { until: { daysAhead: 0, shift } } }))
    .flatMap(({ result }) => (result instanceof UserError ? [] : result));
  const steps: Step[] = isTask(item) ? timed : [...timed, { do: "pause" }];

  return askAbout(scope, item, { kind: "pause" }, t("Pause it until when?"), steps, hintFor(scope, true));
}

/** A press of one of the buttons of such a question. */
export function pickStep(scope: Scope, questionId: number, index: number): Message {
  const { purpose } = findQuestion(scope, questionId, "time");
  const step = purpose.for === "edit" ? purpose.steps[index] : undefined;
  if (purpose.for !== "edit" || !step) throw new UserError(phrase("That button is out of date."));

  closeQuestion(scope, questionId);
  return { ...performWithReceipt(scope, findEditable(scope, purpose.item), step), edit: purpose.edit };
}

/** A typed answer to such a question. */
export function applyAnswer(scope: Scope, asked: Asked, text: string): Message {
  const answer = answerTo(asked, text);
  if (!answer) throw new UserError(phrase("Please pick one of the buttons."));

  return "do" in answer
    ? { ...performWithReceipt(scope, findEditable(scope, asked.item), answer), edit: asked.edit }
    : applyEdit(scope, asked.item, answer);
}

/** "Took it", typed long after a ring and just before the next, may mean either. Null if it can only mean that ring. */
export function askWhichIsDone(scope: Scope, runId: number): Message | null {
  const { task, origin } = findOccurrence(scope, runId);
  if (waitingRing(scope, task)?.id !== origin.id || freshRing({ scope, item: task })) return null;

  const edit = { kind: "finish" } as const;
  const [, other] = meaningsOf(scope, task, edit);

  return other ? applyEdit(scope, refOf(task), edit) : null;
}
