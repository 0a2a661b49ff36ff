// Standing questions, as they are asked for and changed in words.
import { type Message, message } from "../../base/text/message.ts";
import { bold, italic, lines } from "../../base/text/rich.ts";
import { t } from "../../base/text/t.ts";
import { linkIn } from "../../base/text/tags.ts";
import { receipt } from "../../engine/changes/hooks.ts";
import { findItem } from "../../engine/changes/items.ts";
import { readingContext, type Scope } from "../../engine/scope.ts";
import { runSchedule, saveSchedule } from "../../features/schedules/operations.ts";
import { choicesOf } from "../../language/index.ts";
import type { Rewording, StandingRequest } from "../../language/standing.ts";
import { askTime, settleTime } from "../questions/time.ts";

/** Says that it needs a model, and offers what comes nearest without one. */
export function answerWithoutModel(scope: Scope, { question, reading, review }: StandingRequest): Message {
  const plain = { for: "schedule", input: { jobType: "review" } } as const;

  if (review === "covered") {
    const card = settleTime(scope, plain, reading);
    const note = t(
      "No model is set up, so this is the plain review: what got done and what slipped, by client.",
    );

    return { ...card, ...lines(card, italic(note)) };
  }

  if (review) {
    const offer = t(
      "That needs a model, and none is set up. Shall I send the plain review instead, with what got done and what slipped, by client?",
    );

    return askTime(scope, plain, offer, choicesOf(reading, readingContext(scope)));
  }

  const address = linkIn(`${question.prompt} ${question.onlyIf ?? ""}`);

  return message(
    lines(
      t("⚠️ That needs a model to answer it, and none is set up. Nothing is saved."),
      address
        ? t("I can watch the page without one: “tell me when {address} changes”.", { address })
        : t("For a reminder, start with “remind me”."),
    ),
  );
}

export function runNow(scope: Scope, id: number): Message {
  runSchedule(scope, { id });
  const name = bold(findItem(scope, "schedule", id).name);

  return { ...message(t.rich("▶️ Running {name}", { name })), about: { kind: "schedule", id } };
}

export function reword(scope: Scope, id: number, { prompt, onlyIf, more }: Rewording): Message {
  const stored = String(findItem(scope, "schedule", id).config.prompt ?? "");
  const asked = more ? `${stored.replace(/[.\s]+$/, "")}. ${more}` : prompt;
  const config = { ...(asked && { prompt: asked }), ...(onlyIf && { onlyIf }) };

  return receipt(scope, saveSchedule(scope, { id, config, reset: onlyIf === null ? ["onlyIf"] : [] }));
}
