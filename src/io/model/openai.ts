import { APIError } from "openai";
import type { Redact } from "../../base/secrets.ts";
import { phrase } from "../../base/text/t.ts";
import type { ApiRequest, Reply } from "./api.ts";
import { chatCompletions } from "./chat-completions.ts";
import { unlessFailed } from "./error-bodies.ts";
import { historyFor, shortId } from "./history.ts";
import { type ChatMessage, type Completion, ContextTooSmall, type Model, ModelError } from "./model.ts";
import { connect, type Endpoint } from "./openai-client.ts";
import { guessQuirks, remedyFor } from "./quirks.ts";
import { responses } from "./responses.ts";
import { withoutThinking } from "./thinking.ts";

export interface ModelSettings extends Endpoint {
  model: string;
  /** It is on this machine or its network, so it may well be small and slow. */
  isLocal: boolean;
  dailyTokenCap: number;
}

const APIS = { chat: chatCompletions, responses };

const MAX_REPLY_TOKENS = 4000;
// A small model that rambles would keep a CPU busy for minutes, and a turn's answer is short.
const BRIEF_REPLY_TOKENS = 1000;
// llama.cpp lets a model that is held to a call write first, and does not let it stop.
const CALL_TOKENS = 200;

// Ordinary text has three to five characters to a token.
const MOST_CHARACTERS_PER_TOKEN = 8;
// Ollama's default. It cuts a prompt to exactly its context, which is nearly always a multiple of this.
const OLLAMA_CONTEXT = 4096;

export function createOpenAiModel(settings: ModelSettings, redact: Redact): Model {
  const { client, withDeadline } = connect(settings, { job: "chat", prefix: "OPENAI" }, redact);
  const { model, baseUrl = "https://api.openai.com" } = settings;
  let known = guessQuirks(model, settings.apiKey !== undefined);
  let isBrief = settings.isLocal;

  /** A refused request costs nothing, so it is mended and sent again. What worked is kept for the next. */
  async function send(request: ApiRequest, signal: AbortSignal, tried = [known]): Promise<Answer> {
    const quirks = tried.at(-1) ?? known;
    const { path, body, read } = APIS[quirks.api];
    const from = shortId(`${new URL(baseUrl).host} ${model} ${path}`);
    const sent = body({ ...request, messages: historyFor(from, request.messages) }, quirks);

    try {
      const reply = read(unlessFailed(await client.post(path, { body: sent, signal })));
      if (tried.length > 1) known = { ...quirks, hasRoomForCap: true };

      return { ...reply, from };
    } catch (error) {
      const isRefusal = error instanceof APIError && [400, 404, 405, 422].includes(error.status);
      const remedy = isRefusal && remedyFor(error.message, tried);
      if (!remedy) throw error;

      return send(request, signal, [...tried, remedy]);
    }
  }

  async function complete(asked: Omit<ApiRequest, "maxTokens">, signal: AbortSignal): Promise<Completion> {
    const brief = asked.needsCall ? CALL_TOKENS : BRIEF_REPLY_TOKENS;
    const request = { ...asked, maxTokens: isBrief && asked.tools ? brief : MAX_REPLY_TOKENS };
    const answer = await send(request, signal);
    const text = withoutThinking(answer.text);

    // A model that thinks, or has many calls to make, does need the room.
    const ranOut = answer.ending === "cutOff" && (text === "" || answer.calls.length > 0);
    if (ranOut || text !== answer.text.trim()) isBrief = false;
    if (ranOut && request.maxTokens < MAX_REPLY_TOKENS) return complete(asked, signal);
    if (asked.needsCall && answer.ending === "cutOff")
      return complete({ ...asked, needsCall: false }, signal);

    return completionOf({ ...answer, text }, request);
  }

  return {
    name: model,
    dailyTokenCap: settings.dailyTokenCap,

    complete: (messages, { tools, needsCall = false, signal: outer } = {}) =>
      withDeadline(
        (signal) => complete({ model, messages, tools, needsCall: needsCall && settings.isLocal }, signal),
        outer,
      ),
  };
}

interface Answer extends Reply {
  from: string;
}

/** Tools and reasoning are not measured, since a model's template may shorten them or leave them out. */
function wasCut(messages: ChatMessage[], tokensRead: number): boolean {
  const { length } = messages.map(({ content }) => content).join("");

  return tokensRead % OLLAMA_CONTEXT === 0 || tokensRead * MOST_CHARACTERS_PER_TOKEN < length;
}

function completionOf(answer: Answer, { messages, tools, maxTokens }: ApiRequest): Completion {
  const { text, calls, ending, promptTokens, totalTokens } = answer;
  const characters = JSON.stringify([messages, tools]).length;

  if (answer.cutsPrompts && promptTokens && wasCut(messages, promptTokens)) throw new ContextTooSmall();
  if (ending === "refused") throw new ModelError(phrase("The model refused to answer."));

  if (ending === "cutOff") {
    const stoppedEarly = promptTokens && totalTokens && totalTokens - promptTokens < maxTokens * 0.9;

    throw stoppedEarly
      ? new ContextTooSmall("answer")
      : new ModelError(phrase("The model's answer was cut off."));
  }

  return {
    text,
    calls: calls.map(({ id, ...call }, index) => ({
      // Some servers give no ids, or the same one to each call.
      id:
        id && calls.findIndex((other) => other.id === id) === index ? id : shortId(`${characters} ${index}`),
      type: "function",
      function: call,
    })),
    echo: { from: answer.from, parts: answer.echo },
    // A server that reports no usage still counts toward the cap.
    tokens: Math.ceil(totalTokens || (characters + JSON.stringify([text, calls]).length) / 4),
    promptTokens,
  };
}
