import type { ChatMessage, Echo, ToolSpec } from "./model.ts";
import type { Quirks } from "./quirks.ts";

export interface ApiRequest {
  model: string;
  /** Only those that this server gave still have their echo. */
  messages: ChatMessage[];
  tools: ToolSpec[] | undefined;
  needsCall: boolean;
  maxTokens: number;
}

export interface Reply {
  /** It may still hold the model's thinking. */
  text: string;
  calls: { id?: string | null | undefined; name: string; arguments: string }[];
  echo: Echo["parts"];
  ending: "whole" | "cutOff" | "refused";
  promptTokens: number | undefined;
  totalTokens: number | undefined;
  /** Whether the server drops what does not fit its context, and says nothing. */
  cutsPrompts?: boolean;
}

/** One of the two wire formats. */
export interface Api {
  path: string;
  body(request: ApiRequest, quirks: Quirks): object;
  /** Throws on anything that is not an answer. */
  read(raw: unknown): Reply;
}
