import { desc, eq } from "drizzle-orm";
import { UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { withoutMarkdown } from "../../base/text/markdown.ts";
import { message } from "../../base/text/message.ts";
import { italic, lines, paragraphs, quote } from "../../base/text/rich.ts";
import { phrase, t, type Wording, word } from "../../base/text/t.ts";
import { clip } from "../../base/text/words.ts";
import { type Turn, turns } from "../../db/tables.ts";
import { requestJob } from "../../engine/core.ts";
import { byId, defineOperation } from "../../engine/operation.ts";
import { reply } from "../../engine/outbox/post.ts";
import { ask } from "../../engine/questions/question.ts";
import type { Scope } from "../../engine/scope.ts";
import type { ChatMessage, Completion, ToolCall } from "../../io/model/model.ts";
import { keepAsNote, keepAsReminder, retryTurn } from "../actions.ts";
import { asksSomething, GOES_ON_FOR } from "./checks/heard.ts";
import { earlierTurns } from "./context.ts";
import { callsIn, loadTool, talkTool } from "./groups.ts";
import { callsSuggestedIn } from "./hints.ts";
import { NOTHING_TO_ADD } from "./prompt.ts";
import { isRefusal, runToolCall } from "./toolbox.ts";
import type { Searched } from "./tools/tool.ts";

const GAVE_UP = phrase("The model could not work out how to do that.");

const NUDGE = "Not all of it is done. If I asked for something more, make the tool call now.";

const MOST_ROUNDS = 6;
const MOST_CALLS_PER_ROUND = 30;

/** Stores the user's text for the model's own queue. */
export function askAssistant(scope: Scope, said: Pick<Turn, "text" | "messageId" | "quoted">): void {
  if (scope.rows(turns).count(eq(turns.status, "waiting")) >= LIMITS.waitingTurns) {
    throw new UserError(
      phrase(
        "The model still has {count} of your messages to read. Send this one again once it has answered.",
        { count: LIMITS.waitingTurns },
      ),
    );
  }

  const { topicId, userId, saidAt } = scope;
  const turn = scope.rows(turns).insert({ ...said, topicId, userId, saidAt, status: "waiting" });

  // An earlier reply that drew on outside text is part of this turn's prompt.
  const readOutsideText =
    said.quoted !== null ||
    earlierTurns(scope, turn).some((earlier) => earlier.readOutsideText && earlier.reply);
  scope.rows(turns).update(turn.id, { readOutsideText });

  requestJob(scope.core, { kind: "turn", workspaceId: scope.workspace.id });
}

/** Whether the model has just asked something, so that "at 9, in the office" is its answer and no reminder. */
export function modelAwaitsAnswer(scope: Scope): boolean {
  const last = scope.rows(turns).first(undefined, desc(turns.id));

  return last !== undefined && scope.saidAt - last.saidAt < GOES_ON_FOR && asksSomething(last.reply);
}

export const resumeTurn = defineOperation("turn.retry", byId, (scope, { id }): void => {
  if (scope.rows(turns).get(id)?.status !== "failed")
    throw new UserError(phrase("That is already dealt with, or too old."));

  scope.rows(turns).update(id, { status: "waiting" });
  requestJob(scope.core, { kind: "turn", workspaceId: scope.workspace.id });
});

/** A stored call that has no result yet. */
export function nextCall({ steps }: Turn): ToolCall | undefined {
  const position = steps.findLastIndex(({ role }) => role === "assistant");
  const request = steps[position];

  return request?.role === "assistant" ? request.tool_calls?.[steps.length - position - 1] : undefined;
}

/** The effect, its receipt and the call's result commit together, so a crash repeats none of them. */
export function performCall(scope: Scope, turn: Turn, call: ToolCall, searched?: Searched): void {
  const { result, card, shown, answered, outsideText } = runToolCall(scope, turn, call, searched);
  const visible = card ?? shown;
  if (visible) reply(scope, visible);

  scope.rows(turns).update(turn.id, {
    steps: [...turn.steps, { role: "tool", tool_call_id: call.id, content: JSON.stringify(result) }],
    cardsShown: turn.cardsShown + (card || answered ? 1 : 0),
    listsShown: turn.listsShown + (shown ? 1 : 0),
    readOutsideText: turn.readOutsideText || outsideText === true,
  });
}

export function recordCompletion(scope: Scope, turn: Turn, { text, calls, echo }: Completion): void {
  if (calls.length === 0 && stopsShort(turn, text)) {
    const nudge: ChatMessage[] = [
      { role: "assistant", content: text, echo },
      { role: "user", content: NUDGE },
    ];
    scope.rows(turns).update(turn.id, { steps: [...turn.steps, ...nudge] });
    return;
  }

  if (calls.length === 0) {
    finishTurn(scope, turn, text);
    return;
  }

  const rounds = turn.steps.filter((step) => step.role === "assistant" && step.tool_calls).length;
  if (rounds >= MOST_ROUNDS || calls.length > MOST_CALLS_PER_ROUND) {
    failTurn(scope, turn, GAVE_UP);
    return;
  }

  const request: ChatMessage = { role: "assistant", content: text || null, tool_calls: calls, echo };
  scope.rows(turns).update(turn.id, { steps: [...turn.steps, request] });
}

const suggestedIn = ({ steps }: Turn): number => callsSuggestedIn(steps[1]?.content ?? "");
const isNudge = ({ content }: ChatMessage): boolean => content === NUDGE;

/** A small model is held to making a call where code has suggested one, or has asked again. */
export const needsCall = (turn: Turn): boolean =>
  turn.steps.length === 2 ? suggestedIn(turn) > 0 : turn.steps.slice(-1).some(isNudge);

/** A small model may say that all is well after a refusal, or after a part of the message. It is asked again, once. */
function stopsShort(turn: Turn, text: string): boolean {
  const made = callsIn(turn.steps).map((call) => call.function.name);
  if (!text.startsWith(NOTHING_TO_ADD) || made.includes(talkTool.name) || turn.steps.some(isNudge))
    return false;

  return endedInRefusal(turn) || made.filter((name) => name !== loadTool.name).length < suggestedIn(turn);
}

function finishTurn(scope: Scope, turn: Turn, text: string): void {
  const silent = text.replace(/[.!]$/, "").toUpperCase() === NOTHING_TO_ADD || text === "";
  const hasShown = turn.cardsShown + turn.listsShown > 0;
  const refusal = endedInRefusal(turn);

  if (silent && (refusal || (text === "" && !hasShown))) {
    failTurn(scope, turn, refusal ? GAVE_UP : phrase("The model gave no answer."));
    return;
  }

  scope.rows(turns).update(turn.id, { status: "answered", reply: silent ? null : text, steps: [] });
  const mayLackPart = turn.cardsShown > 0 && turn.cardsShown < suggestedIn(turn);
  if (silent && hasShown && !mayLackPart) return;

  // Whatever the model claims, this line comes from code.
  const unchanged =
    turn.listsShown > 0
      ? t("This is only an answer, and changes nothing.")
      : t("Nothing was saved or changed.");
  const truth = turn.cardsShown > 0 ? t("Only what the cards above show is saved.") : unchanged;
  const opensReply = scope.workspace.isGroup && asksSomething(text);
  const hint = opensReply && italic(t("Reply to this message."));

  reply(scope, {
    ...message(paragraphs(!(silent && hasShown) && withoutMarkdown(text), hint, italic(`ℹ️ ${truth}`))),
    opensReply,
  });
}

/** Whether a call of the last round was refused, and the model did not try again. */
function endedInRefusal({ steps }: Turn): boolean {
  const lastRound = steps.slice(
    steps.findLastIndex((step) => step.role === "assistant" && step.tool_calls) + 1,
  );

  return lastRound.some(isRefusal);
}

export function failTurn(scope: Scope, turn: Turn, cause: Wording): void {
  const untouched = turn.cardsShown === 0;
  scope.rows(turns).update(turn.id, { status: "failed", steps: untouched ? [] : turn.steps });

  const id =
    untouched &&
    ask(scope, { kind: "unsorted", text: turn.text, messageId: turn.messageId, attachment: turn.quoted });
  const outcome = untouched
    ? t("Nothing was saved or changed, and I have kept your message:")
    : t("What the cards above show is saved. Check them against your message:");

  const text = lines(`⚠️ ${word(cause)}`, outcome, quote(clip(turn.text, 300)));
  const keep = id !== false && [
    keepAsReminder.button(t("Set a reminder"), id),
    keepAsNote.button(t("Keep as a note"), id),
  ];
  reply(scope, message(text, [retryTurn.button(t("Try again"), turn.id)], keep));
}
