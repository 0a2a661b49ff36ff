/** Where servers differ in what they take. Each is guessed at first, and corrected by the server's refusals. */
export interface Quirks {
  api: "chat" | "responses";
  /** Ollama reads only the first and Mistral refuses the second, which OpenAI's reasoning models need. */
  capName: "max_tokens" | "max_completion_tokens";
  hasRoomForCap: boolean;
  takesTemperature: boolean;
  takesToolChoice: boolean;
  /** From GPT-5.4 on, chat completions take tools only with reasoning turned off. */
  needsReasoningOff: boolean;
  /** DeepSeek wants reasoning, and Gemini a signature, even on a message that was not its own. */
  needsReasoning: boolean;
  needsSignature: boolean;
}

/** For choosing tools, where a small model slips more often at its server's default of 0.8 or 1. */
export const TOOL_TEMPERATURE = 0.2;

/** A server with no key is not OpenAI's, though it may answer to the default model's name, as llama.cpp does. */
export function guessQuirks(model: string, hasKey: boolean): Quirks {
  const version = hasKey ? Number(/(?:^|\/)gpt-(\d(?:\.\d)?)(?!\d)/.exec(model)?.[1]) : 0;
  const isOpenAiReasoner = version >= 5 || (hasKey && /(^|\/)o\d/.test(model));

  return {
    api: hasKey && /^gpt-.*-astra/.test(model) ? "responses" : "chat",
    capName: isOpenAiReasoner ? "max_completion_tokens" : "max_tokens",
    hasRoomForCap: true,
    // Gemini takes one, but is apt to loop below its default.
    takesTemperature: !isOpenAiReasoner && !model.includes("gemini"),
    takesToolChoice: true,
    needsReasoningOff: version >= 5.4,
    needsReasoning: false,
    needsSignature: model.startsWith("gemini"),
  };
}

/** What a refusal may say, and what to try then, in order. */
const REMEDIES: [RegExp, Partial<Quirks>][] = [
  // vLLM refuses a cap that is more than the context has left, which then bounds the answer by itself.
  [/max_\w*tokens.* too large|[1-9]\d* in the completion|[1-9]\d* output tokens/, { hasRoomForCap: false }],
  [/max_completion_tokens/, { capName: "max_completion_tokens" }],
  [/max_completion_tokens/, { capName: "max_tokens" }],
  [/temperature/i, { takesTemperature: false }],
  [/tool_choice/, { takesToolChoice: false }],
  [/reasoning_effort to .none/, { needsReasoningOff: true }],
  [/v1\/responses|responses api/i, { api: "responses" }],
  [/reasoning.effort|reasoning is mandatory/i, { needsReasoningOff: false }],
  [/reasoning.effort/, { api: "responses" }],
  [/^40[45] /, { api: "chat" }],
  [/reasoning_content/, { needsReasoning: true }],
  [/thought.signature/i, { needsSignature: true }],
];

/** What to try after `refusal` of the last of `tried`, if anything. */
export function remedyFor(refusal: string, tried: Quirks[]): Quirks | undefined {
  const known = tried.map((quirks) => JSON.stringify(quirks));

  return REMEDIES.filter(([words]) => words.test(refusal))
    .map(([, change]) => ({ ...tried.at(-1), ...change }) as Quirks)
    .find((quirks) => !known.includes(JSON.stringify(quirks)));
}
