// Readers of standing questions and the weekly review, and of "run it now" for any schedule.
import { linkIn } from "../../base/text/tags.ts";
import { asksForReview, readRewordings, readStandingRequest, runNowIn, stopTellingIn } from "../index.ts";
import type { NamedItem } from "../intent.ts";
import { namesJob } from "./requests.ts";
import type { Reader, Situation } from "./situation.ts";

export const standingQuestion: Reader = (text, { context, hasModel, jobs, file }) => {
  const request = file ? null : readStandingRequest(text, context);
  if (!request) return null;

  const { question, reading, review } = request;
  if (review === "plain") return { kind: "schedule", jobType: "review", config: undefined, reading };

  // "Check my feeds and tell me what is new" has a job of its own.
  const others = jobs.filter(({ type }) => type !== "prompt");
  if (!review && !linkIn(question.prompt) && namesJob(question.prompt, others)) return null;

  return hasModel
    ? { kind: "schedule", jobType: "prompt", config: question, reading }
    : { kind: "questionWithoutModel", request };
};

export const reviewNow: Reader = (text, { file }) =>
  !file && asksForReview(text) ? { kind: "command", name: "review", text: "" } : null;

export const rewording: Reader = (text, situation) => {
  for (const { name, change } of situation.file ? [] : readRewordings(text)) {
    const schedule = scheduleMeant(name, situation);
    if (schedule?.jobType === "prompt") return { kind: "reword", scheduleId: schedule.id, change };
  }

  return null;
};

export const runNow: Reader = (text, situation) => {
  const name = situation.file ? undefined : runNowIn(text);
  const schedule = name === undefined ? undefined : scheduleMeant(name, situation);

  return schedule ? { kind: "runNow", scheduleId: schedule.id } : null;
};

export const stopTelling: Reader = (text, situation) => {
  const name = situation.file ? undefined : stopTellingIn(text);
  const item = name === undefined ? undefined : scheduleMeant(name, situation);

  return item ? { kind: "edit", edits: [{ item, edit: { kind: "end" } }] } : null;
};

/** With no name, the one in view. */
function scheduleMeant(name: string, { itemsNamed, inMind }: Situation): NamedItem | undefined {
  const [item, other] = name ? itemsNamed(name).fitting : inMind().isSure ? inMind().items : [];

  return item?.kind === "schedule" && !other ? item : undefined;
}
