import OpenAI, { APIConnectionError, APIError, toFile } from "openai";
import { z } from "zod";
import { messageOf } from "../errors.ts";
import { oneLine } from "../text/words.ts";
import {
  type ChatMessage,
  type Completion,
  InputRefused,
  type Model,
  ModelError,
  type ToolSpec,
} from "./model.ts";

export interface ModelSettings {
  apiKey?: string | undefined;
  baseUrl?: string | undefined;
  model: string;
  transcriptionModel: string;
  embeddingModel?: string | undefined;
  dailyTokenCap: number;
  timeoutMs: number;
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
  const client = new OpenAI({
    apiKey: settings.apiKey ?? "none",
    baseURL: settings.baseUrl ?? "https://api.openai.com/v1",
    maxRetries: 1,
    logLevel: "off",
  });

  /** The SDK obeys any Retry-After and times each try apart, so the deadline is kept here. */
  async function withDeadline<Result>(
    request: (signal: AbortSignal) => Promise<Result>,
    outer?: AbortSignal,
  ): Promise<Result> {
    const deadline = new AbortController();
    const timeout = setTimeout(() => deadline.abort(), settings.timeoutMs);
    const signal = outer ? AbortSignal.any([outer, deadline.signal]) : deadline.signal;

    try {
      return await new Promise((resolve, reject) => {
        signal.addEventListener("abort", () => reject(signal.reason));
        request(signal).then(resolve, reject);
      });
    } catch (error) {
      const Failure =
        error instanceof APIError && [400, 413, 422].includes(error.status) ? InputRefused : ModelError;

      throw new Failure(signal.aborted ? "The model took too long to answer." : redact(explain(error)));
    } finally {
      clearTimeout(timeout);
    }
  }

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
        if (data.length !== input.length) throw new ModelError("The model left out some embeddings.");

        return {
          vectors: data.sort((one, other) => one.index - other.index).map(({ embedding }) => embedding),
          tokens: Math.ceil(usage?.total_tokens || input.join().length / 4),
        };
      }),

    transcribe: (audio, fileName) =>
      withDeadline(async (signal) => {
        const file = await toFile(audio, fileName);
        const heard = await client.audio.transcriptions.create(
          { file, model: settings.transcriptionModel },
          { signal },
        );

        return z.object({ text: z.string() }).parse(heard).text.trim();
      }),
  };
}

function readReply(raw: unknown, sent: ChatMessage[]): Completion {
  const failure = errorReplySchema.safeParse(raw).data;
  if (failure) throw new ModelError(`The model failed: ${oneLine(failure.error.message, 300)}`);

  const { choices, usage } = replySchema.parse(raw);
  const [{ message, finish_reason: finish }] = choices;

  if (message.refusal || finish === "content_filter") throw new ModelError("The model refused to answer.");
  if (finish === "length") throw new ModelError("The model's answer was cut off.");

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

function explain(error: unknown): string {
  if (error instanceof ModelError) return error.message;
  if (error instanceof APIConnectionError)
    return "The model's server cannot be reached; check OPENAI_BASE_URL.";
  if (!(error instanceof APIError)) return "The model's server sent something that is not an answer.";

  if (error.status === 401) return "The model's server refused the key; check OPENAI_API_KEY.";
  if (error.status === 402 || error.code === "insufficient_quota")
    return "The model's account is out of credit.";
  if (error.status === 429) return "The model is busy.";

  return `The model failed: ${oneLine(messageOf(error), 300)}`;
}
