import { z } from "zod";
import type { Api } from "./api.ts";
import type { ChatMessage } from "./model.ts";
import { type Quirks, TOOL_TEMPERATURE } from "./quirks.ts";

/** The fields of a message or a call in which Gemini, DeepSeek, OpenRouter and others keep their reasoning. */
const ECHOED = ["extra_content", "reasoning_content", "reasoning_details", "reasoning", "thinking_blocks"];

// Google's own stand-in for the signature of a call that another model made.
const NO_SIGNATURE = { extra_content: { google: { thought_signature: "skip_thought_signature_validator" } } };

const callSchema = z.looseObject({
  id: z.string().nullish(),
  function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
});

const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.looseObject({
    // Mistral's reasoning models answer in parts, of which one is their thinking.
    content: z.union([z.string(), z.array(z.looseObject({ type: z.string() }))]).nullish(),
    refusal: z.string().nullish(),
    tool_calls: z.array(callSchema).nullish(),
  }),
});

const count = z.number().nonnegative().nullish();

const replySchema = z.object({
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: z.object({ prompt_tokens: count, total_tokens: count }).nullish(),
  system_fingerprint: z.unknown().optional(),
});

export const chatCompletions: Api = {
  path: "/chat/completions",

  body: ({ model, messages, tools, needsCall, maxTokens }, quirks) => ({
    model,
    messages: messages.map((message) => withEcho(message, quirks)),
    ...(quirks.hasRoomForCap && { [quirks.capName]: maxTokens }),
    ...(tools && {
      tools: tools.map((tool) => ({ type: "function", function: tool })),
      ...(needsCall && quirks.takesToolChoice && { tool_choice: "required" }),
      ...(quirks.takesTemperature && { temperature: TOOL_TEMPERATURE }),
      ...(quirks.needsReasoningOff && { reasoning_effort: "none" }),
    }),
  }),

  read(raw) {
    const { choices, usage, system_fingerprint: fingerprint } = replySchema.parse(raw);
    const [{ message, finish_reason: finish }] = choices;
    const { content } = message;
    const calls = message.tool_calls ?? [];
    const isRefusal = Boolean(message.refusal) || finish === "content_filter";

    return {
      text: Array.isArray(content)
        ? content.map((part) => (part.type === "text" ? part.text : "")).join("")
        : (content ?? ""),
      calls: calls.map(({ id, function: { name, arguments: args } }) => ({
        id,
        name,
        arguments: typeof args === "string" ? args : JSON.stringify(args ?? {}),
      })),
      // The message's fields, then each call's. Content is among them when plain text cannot stand for it.
      echo: [
        { ...echoed(message), ...((Array.isArray(content) || content === "") && { content }) },
        ...calls.map(echoed),
      ],
      ending: isRefusal ? "refused" : finish?.endsWith("length") ? "cutOff" : "whole",
      promptTokens: usage?.prompt_tokens ?? undefined,
      totalTokens: usage?.total_tokens ?? undefined,
      cutsPrompts: fingerprint === "fp_ollama",
    };
  },
};

function echoed(given: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(given).filter(([field, value]) => ECHOED.includes(field) && value !== null),
  );
}

function withEcho(message: ChatMessage, quirks: Quirks): object {
  if (message.role !== "assistant") return message;

  const { role, content, tool_calls: calls, echo } = message;
  const [own, ...ofCalls] = echo?.parts ?? [];

  return {
    role,
    content,
    ...(quirks.needsReasoning && { reasoning_content: " " }),
    ...own,
    tool_calls: calls?.map((call, index) => ({
      ...call,
      ...(quirks.needsSignature && index === 0 && NO_SIGNATURE),
      ...ofCalls[index],
    })),
  };
}
