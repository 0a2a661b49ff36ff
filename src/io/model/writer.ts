import type { z } from "zod";
import { phrase } from "../../base/text/t.ts";
import type { ChatMessage } from "../../db/shapes/chat-message.ts";
import { type Model, ModelError } from "./model.ts";

/** A call with no tools, so that `data` can do no more than shape the answer. */
export type Writer = (instructions: string, data: string) => Promise<string>;

export function writerMessages(instructions: string, data: string): ChatMessage[] {
  return [
    { role: "system", content: instructions },
    { role: "user", content: data },
  ];
}

export function writerOf(model: Model, signal: AbortSignal): Writer {
  return async (instructions, data) => {
    const { text } = await model.complete(writerMessages(instructions, data), { signal });
    if (!text) throw new ModelError(phrase("The model gave no answer."));

    return text;
  };
}

/** Models like to put a code fence or a sentence around the object that was asked for. */
export function jsonIn<Schema extends z.ZodType>(answer: string, schema: Schema): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(answer.slice(answer.indexOf("{"), answer.lastIndexOf("}") + 1)));
  } catch {
    throw new ModelError(phrase("The model's answer was not in the form that was asked for."));
  }
}
