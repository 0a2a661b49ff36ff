import { messageOf, UserError } from "../../base/errors.ts";
import type { Redact } from "../../base/secrets.ts";
import { clip } from "../../base/text/words.ts";
import { CapReached, InputRefused, ModelError, NotOffered } from "../../io/model/model.ts";
import { WebError } from "../../io/net/web.ts";
import type { Answer } from "./protocol.ts";

type Failure = Extract<Answer, { kind: "failed" }>;

// The class decides whether the work is tried again. Subclasses come first.
const CLASSES = Object.entries({ InputRefused, NotOffered, CapReached, ModelError, WebError, UserError });

export function failureOf(error: unknown, redact: Redact): Failure {
  const [type = "Error"] = CLASSES.find(([, Class]) => error instanceof Class) ?? [];

  return { kind: "failed", type, message: clip(redact(messageOf(error)), 1000) };
}

export function errorOf({ type, message }: Failure, redact: Redact): Error {
  const [, Class = Error] = CLASSES.find(([known]) => known === type) ?? [];
  const error = new Class(redact(message));

  // It may name a setting, which the operator would otherwise look for on the bot's machine.
  if (error instanceof ModelError) error.message += " This happened on a worker.";

  return error;
}
