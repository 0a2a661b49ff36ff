import OpenAI, { APIConnectionError, APIError } from "openai";
import type { Redact } from "../../base/secrets.ts";
import { mapText, type Phrase, phrase, type Wording } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { InputRefused, ModelError, NotOffered } from "./model.ts";

export interface Endpoint {
  apiKey?: string | undefined;
  baseUrl?: string | undefined;
  timeoutMs: number;
}

/** Which model a failure is about, and the settings that it should name. */
export interface Service {
  job: "chat" | "speech" | "transcription";
  /** What its settings start with, such as OPENAI_SPEECH. */
  prefix: string;
  /** Said when the server does not have the endpoint or the model. */
  notOffered?: Phrase;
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

export function connect(endpoint: Endpoint, service: Service, redact: Redact): Connection {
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
        if (signal.aborted) throw new ModelError(tooSlow(service));

        const status = error instanceof APIError ? error.status : undefined;
        if (service.notOffered && [404, 405, 501].includes(status)) throw new NotOffered(service.notOffered);

        const Failure = [400, 413, 422].includes(status) ? InputRefused : ModelError;
        throw new Failure(explain(error, service, redact));
      } finally {
        clearTimeout(timeout);
      }
    },
  };
}

function tooSlow({ job }: Service): Phrase {
  return phrase(
    "The {job, select, speech {speech model} transcription {transcription model} other {model}} took too long to answer.",
    { job },
  );
}

function explain(error: unknown, { job, prefix }: Service, redact: Redact): Wording {
  if (error instanceof ModelError) return mapText(error.wording, redact);

  if (error instanceof APIConnectionError)
    return phrase(
      "The {job, select, speech {speech model} transcription {transcription model} other {model}}'s server cannot be reached; check {prefix}_BASE_URL.",
      { job, prefix },
    );
  if (!(error instanceof APIError))
    return phrase(
      "The {job, select, speech {speech model} transcription {transcription model} other {model}}'s server sent something that is not an answer.",
      { job },
    );
  if (error.status === 401)
    return phrase(
      "The {job, select, speech {speech model} transcription {transcription model} other {model}}'s server refused the key; check {prefix}_API_KEY.",
      { job, prefix },
    );
  if (error.status === 402 || error.code === "insufficient_quota")
    return phrase(
      "The {job, select, speech {speech model} transcription {transcription model} other {model}}'s account is out of credit.",
      { job },
    );
  if (error.status === 429)
    return phrase(
      "The {job, select, speech {speech model} transcription {transcription model} other {model}} is busy.",
      { job },
    );

  return phrase(
    "The {job, select, speech {speech model} transcription {transcription model} other {model}} failed: {reason}",
    { job, reason: oneLine(redact(error.message), 300) },
  );
}
