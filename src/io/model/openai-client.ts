import OpenAI, { APIConnectionError, APIError } from "openai";
import { messageOf } from "../../base/errors.ts";
import { oneLine } from "../../base/text/words.ts";
import { InputRefused, ModelError, NotOffered } from "./model.ts";

export interface Endpoint {
  apiKey?: string | undefined;
  baseUrl?: string | undefined;
  timeoutMs: number;
}

/** How a failure names the service and its settings. */
export interface Wording {
  /** Such as "The speech model". */
  subject: string;
  urlSetting: string;
  keySetting: string;
  /** Said when the server does not have the endpoint or the model. */
  notOffered?: string;
}

export interface Connection {
  client: OpenAI;
  /** Rejects with a `ModelError`. */
  withDeadline<Result>(
    request: (signal: AbortSignal) => Promise<Result>,
    outer?: AbortSignal,
    timeoutMs?: number,
  ): Promise<Result>;
}

export function connect(endpoint: Endpoint, wording: Wording, redact: (text: string) => string): Connection {
  return {
    // Both are always given, as the SDK would take a missing one from the environment.
    client: new OpenAI({
      apiKey: endpoint.apiKey ?? "none",
      baseURL: endpoint.baseUrl ?? "https://api.openai.com/v1",
      maxRetries: 1,
      logLevel: "off",
    }),

    // The SDK obeys any Retry-After and times each try apart, so the deadline is kept here.
    async withDeadline(request, outer, timeoutMs = endpoint.timeoutMs) {
      const deadline = new AbortController();
      const timeout = setTimeout(() => deadline.abort(), Math.min(timeoutMs, 2 ** 31 - 1));
      const signal = outer ? AbortSignal.any([outer, deadline.signal]) : deadline.signal;

      try {
        return await new Promise((resolve, reject) => {
          signal.addEventListener("abort", () => reject(signal.reason));
          request(signal).then(resolve, reject);
        });
      } catch (error) {
        if (signal.aborted) throw new ModelError(`${wording.subject} took too long to answer.`);

        const status = error instanceof APIError ? error.status : undefined;
        if (wording.notOffered && [404, 405, 501].includes(status)) throw new NotOffered(wording.notOffered);

        const Failure = [400, 413, 422].includes(status) ? InputRefused : ModelError;
        throw new Failure(explain(error, wording, redact));
      } finally {
        clearTimeout(timeout);
      }
    },
  };
}

function explain(error: unknown, wording: Wording, redact: (text: string) => string): string {
  const { subject, urlSetting, keySetting } = wording;

  if (error instanceof ModelError) return redact(error.message);
  if (error instanceof APIConnectionError)
    return `${subject}'s server cannot be reached; check ${urlSetting}.`;
  if (!(error instanceof APIError)) return `${subject}'s server sent something that is not an answer.`;

  if (error.status === 401) return `${subject}'s server refused the key; check ${keySetting}.`;
  if (error.status === 402 || error.code === "insufficient_quota")
    return `${subject}'s account is out of credit.`;
  if (error.status === 429) return `${subject} is busy.`;

  return `${subject} failed: ${oneLine(redact(messageOf(error)), 300)}`;
}
