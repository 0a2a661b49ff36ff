// A typed charge on its way to being stored, and the questions that it may raise.

import { and, inArray, ne, sql } from "drizzle-orm";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { type Message, message } from "../../base/text/message.ts";
import { italic, lines } from "../../base/text/rich.ts";
import { phrase, t } from "../../base/text/t.ts";
import { questions, transactions } from "../../db/tables.ts";
import { ask, closeQuestion, findQuestion } from "../../engine/questions/question.ts";
import { type Scope, timeContext, zoneOf } from "../../engine/scope.ts";
import { answerMoney } from "../../features/money/actions.ts";
import { formatAmount, minorUnitsOf, readDigits } from "../../features/money/amounts.ts";
import { transactionReceipt } from "../../features/money/cards/money.ts";
import { likelyCurrencies } from "../../features/money/currencies.ts";
import { KEPT, saveTransaction } from "../../features/money/operations.ts";
import { dayNumber } from "../../features/money/periods.ts";
import { readPastDay, type TypedCharge } from "../../language/index.ts";
import { DAY, HOUR } from "../../time/units.ts";
import { fromWall } from "../../time/wall.ts";
import { dismissQuestion } from "../actions.ts";
import { rememberAnswer, setPreferences } from "../workspace/operations.ts";

/** `id` is the charge that an edited message changes. */
export interface Draft extends TypedCharge {
  saidAt: number;
  messageId?: number | undefined;
  id?: number | undefined;
  amount?: string | undefined;
  /** The next charge of the same message. It waits with this one, so that a question is asked only once. */
  next?: Draft | undefined;
}

/** With no draft, it asks for the usual currency alone. */
type MoneyQuestion = { field: "currency" | "amount" | "dateOrder"; draft?: Draft };

type Choice = [value: string, label: string];

/** Stores the charges and gives their receipts, up to the first one that needs a question. */
export function settleCharges(scope: Scope, drafts: Draft[]): Message[] {
  const first = drafts.reduceRight<Draft | undefined>((next, draft) => ({ ...draft, next }), undefined);

  return first ? settleCharge(scope, first) : [];
}

function settleCharge(scope: Scope, draft: Draft): Message[] {
  const { id, merchant, tags, digits, saidAt } = draft;
  const zone = zoneOf(scope);
  const today = dayNumber(saidAt, zone) * DAY;

  const day = draft.day ? readPastDay(draft.day, { ...timeContext(scope), now: saidAt }) : today;
  if (day === null) {
    const question = t("In “{day}”, which comes first?", { day: draft.day ?? "" });
    const choices = { dayFirst: t("The day"), monthFirst: t("The month") };

    return [pose(scope, { field: "dateOrder", draft }, question, Object.entries(choices))];
  }

  const edited = id === undefined ? undefined : scope.rows(transactions).get(id);
  const currency = currencyOf(scope, draft.currencies, edited?.currency);
  if (!currency) return [askCurrency(scope, draft)];

  const { decimals, isSure } = readDigits(draft.amount ?? digits, currency);
  if (!isSure && !draft.amount) {
    const data: MoneyQuestion = { field: "amount", draft: { ...draft, currencies: [currency] } };
    const choices = decimals.map(
      (decimal): Choice => [decimal, formatAmount({ minorUnits: minorUnitsOf(decimal, currency), currency })],
    );

    return [pose(scope, data, t("How much is {digits}?", { digits }), choices)];
  }

  const amount = draft.amount ?? decimals[0];
  const instant = day === today ? saidAt : fromWall(day + 12 * HOUR, zone);
  const keepsDay = edited !== undefined && dayNumber(edited.spentAt, zone) * DAY === day;
  const spentAt = keepsDay ? undefined : instant;

  const charge = { amount, currency, merchant, tags, spentAt, period: draft.period };
  const change = saveTransaction(scope, { id, ...charge, sourceMessageId: draft.messageId });

  return [transactionReceipt(scope, change), ...(draft.next ? settleCharge(scope, draft.next) : [])];
}

/** A sign that several currencies share means the usual one, or else the only one of them that this chat has used. */
function currencyOf(scope: Scope, currencies: string[], edited: string | undefined): string | undefined {
  if (currencies.length === 1) return currencies[0];

  const fitting = [edited, scope.workspace.preferences.currency].find(
    (code) => code && (currencies.length === 0 || currencies.includes(code)),
  );
  if (fitting) return fitting;

  const among = and(KEPT, inArray(transactions.currency, currencies));
  const used = scope.rows(transactions).first(among)?.currency;

  return used && !scope.rows(transactions).first(and(among, ne(transactions.currency, used)))
    ? used
    : undefined;
}

export function askCurrency(scope: Scope, draft?: Draft): Message {
  const among = draft?.currencies.length ? draft.currencies : undefined;
  const question = !draft
    ? t("Which currency should I use when you name none?")
    : among
      ? t("{digits} in which currency?", { digits: draft.digits })
      : t("{digits} in which currency? I'll remember it as your usual one.", { digits: draft.digits });
  const choices = likelyCurrencies(zoneOf(scope), among).map((code): Choice => [code, code]);

  return pose(scope, { field: "currency", draft }, question, choices);
}

function pose(scope: Scope, data: MoneyQuestion, question: string, choices: Choice[]): Message {
  const id = ask(scope, { kind: "money", data }, data.field !== "dateOrder");
  const hint = scope.workspace.isGroup
    ? t("Or reply with a code, such as CHF.")
    : t("Or type a code, such as CHF.");

  return message(
    lines(`❓ ${question}`, data.field === "currency" && italic(hint)),
    choices.map(([value, label]) => answerMoney.button(label, id, value)),
    [dismissQuestion.button(t("Cancel"), id)],
  );
}

/** Empty when the question was for the usual currency alone. */
export function answerQuestion(scope: Scope, id: number, value: string): Message[] {
  const { field, draft } = findQuestion(scope, id, "money").data as MoneyQuestion;
  closeQuestion(scope, id);

  if (!draft) {
    setPreferences(scope, { currency: value });
    return [];
  }

  if (field === "amount") return settleCharge(scope, { ...draft, amount: value });

  if (field === "dateOrder") {
    rememberAnswer(scope, { dateOrder: z.enum(["dayFirst", "monthFirst"]).parse(value) });
    return settleCharge(scope, draft);
  }

  if (draft.currencies.length === 0 && !scope.workspace.preferences.currency)
    rememberAnswer(scope, { currency: value });
  return settleCharge(scope, { ...draft, currencies: [value] });
}

/** Takes back what was asked about a message, and gives the charges that waited for an answer. */
export function withdrawQuestions(scope: Scope, messageId: number): Draft[] {
  const about = sql`${questions.body} ->> '$.data.draft.messageId' = ${messageId}`;
  const asked = scope.rows(questions).all(about);
  scope.rows(questions).delete(about);

  return asked.flatMap(({ body }) => (body.kind === "money" && (body.data as MoneyQuestion).draft) || []);
}

export function unreadCharge(): UserError {
  return new UserError(
    phrase(
      "I can't read that as a charge, so nothing is saved. Write it like “spent 15.99 on Netflix and 4 on coffee”, with a day such as “yesterday” or “on 3 March” if it was not today.",
    ),
  );
}
