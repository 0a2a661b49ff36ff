import { WordedError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import type { ChatMessage, Echo, ToolCall } from "../../db/shapes/chat-message.ts";

export type { ChatMessage, Echo, ToolCall };

export interface ToolSpec {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
}

export interface Completion {
  text: string;
  calls: ToolCall[];
  /** To be stored with the calls. */
  echo?: Echo | undefined;
  tokens: number;
  /** How many of them the server says that it read. */
  promptTokens?: number | undefined;
}

/** Rejects with a `ModelError`. */
export interface Model {
  name: string;
  dailyTokenCap: number;
  complete(
    messages: ChatMessage[],
    /** With `needsCall`, a small model is held to calling a tool, where its server can do that. */
    options?: { tools?: ToolSpec[]; needsCall?: boolean; signal?: AbortSignal },
  ): Promise<Completion>;
}

/** Rejects with a `ModelError`. */
export interface Embedder {
  name: string;
  embed(texts: string[]): Promise<{ vectors: number[][]; tokens: number }>;
}

/** A model gave no usable answer. Its wording is one sentence for the chat. */
export class ModelError extends WordedError {
  override name = "ModelError";
}

/** The server is working, but will not take this input. */
export class InputRefused extends ModelError {}

/** The request, or the request with its answer, is more than the server lets the model hold. */
export class ContextTooSmall extends InputRefused {
  constructor(unfit: "request" | "answer" = "request") {
    super(
      phrase(
        "{unfit, select, answer {The model's answer was cut off, as its context is full.} other {The model's context is too small for this.}} Give it 8192 tokens or more (Ollama: OLLAMA_CONTEXT_LENGTH; llama.cpp: --ctx-size; vLLM: --max-model-len).",
        { unfit },
      ),
    );
  }
}

/** The server has no such endpoint or model. */
export class NotOffered extends ModelError {}

/** Nothing was sent, because the chat has used up today's allowance. */
export class CapReached extends ModelError {}
