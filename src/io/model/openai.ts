import { z } from "zod";
import { phrase } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { type ChatMessage, type Completion, type Model, ModelError, type ToolSpec } from "./model.ts";
import { connect, type Endpoint } from "./openai-client.ts";

export interface ModelSettings extends Endpoint {
  model: string;
  embeddingModel?: string | undefined;
  dailyTokenCap: number;
}

const MAX_REPLY_TOKENS = 4000;

// From GPT-5.4 on, function tools work on chat completions only with reasoning turned off.
const NEEDS_REASONING_OFF = /(^|\/)gpt-(5\.([4-9]|\d\d)|[6-9])/;

const callSchema = z.object({
  id: z.string().nullish(),
  function: z.object({ name: z.string(), arguments: z.string() }),
});

const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({
    content: z.string().nullish(),
    refusal: z.string().nullish(),
    tool_calls: z.array(callSchema).nullish(),
  }),
});

const replySchema = z.object({
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: z.object({ total_tokens: z.number().nonnegative().optional() }).nullish(),
});

const embeddingsSchema = replySchema.pick({ usage: true }).extend({
  data: z.array(z.object({ index: z.number(), embedding: z.array(z.number()).min(1) })),
});

// OpenRouter reports a failed generation inside a 200.
const errorReplySchema = z.object({ error: z.object({ message: z.string() }) });

export function createOpenAiModel(settings: ModelSettings, redact: (text: string) => string): Model {
  const { client, withDeadline } = connect(settings, { job: "chat", prefix: "OPENAI" }, redact);

  function chat(
    messages: ChatMessage[],
    tools: ToolSpec[] | undefined,
    signal: AbortSignal,
  ): Promise<unknown> {
    return client.chat.completions.create(
      {
        model: settings.model,
        messages,
        max_completion_tokens: MAX_REPLY_TOKENS,
        ...(tools && { tools: tools.map((tool) => ({ type: "function", function: tool })) }),
        ...(tools && NEEDS_REASONING_OFF.test(settings.model) && { reasoning_effort: "none" }),
      },
      { signal },
    );
  }

  return {
    name: settings.model,
    embeddingModel: settings.embeddingModel,
    dailyTokenCap: settings.dailyTokenCap,

    complete: (messages, options = {}) =>
      withDeadline(
        async (signal) => readReply(await chat(messages, options.tools, signal), messages),
        options.signal,
      ),

    embed: (input) =>
      withDeadline(async (signal) => {
        // Left to itself the SDK asks for base64, and garbles a server's plain arrays.
        const request = { model: settings.embeddingModel ?? "", input, encoding_format: "float" } as const;
        const { data, usage } = embeddingsSchema.parse(await client.embeddings.create(request, { signal }));
        if (data.length !== input.length) throw new ModelError(phrase("The model left out some embeddings."));

        return {
          vectors: data.sort((one, other) => one.index - other.index).map(({ embedding }) => embedding),
          tokens: Math.ceil(usage?.total_tokens || input.join().length / 4),
        };
      }),
  };
}

function readReply(raw: unknown, sent: ChatMessage[]): Completion {
  const failure = errorReplySchema.safeParse(raw).data;
  if (failure)
    throw new ModelError(
      phrase("The model failed: {reason}", { reason: oneLine(failure.error.message, 300) }),
    );

  const { choices, usage } = replySchema.parse(raw);
  const [{ message, finish_reason: finish }] = choices;

  if (message.refusal || finish === "content_filter")
    throw new ModelError(phrase("The model refused to answer."));
  if (finish === "length") throw new ModelError(phrase("The model's answer was cut off."));

  return {
    text: message.content?.trim() ?? "",
    calls: (message.tool_calls ?? []).map((call, index) => ({
      id: call.id || `call_${sent.length}_${index}`,
      type: "function",
      function: call.function,
    })),
    // A server that reports no usage still counts toward the cap.
    tokens: Math.ceil(usage?.total_tokens || JSON.stringify([sent, message]).length / 4),
  };
}
