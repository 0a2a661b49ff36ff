export function says(text) {
  return { choices: [{ content: text, finishReason: "stop" }] };
}

/** A string for `args` is sent as it is, so it can be malformed JSON. */
export function calls(name, args = {}) {
  return callsMany([[name, args]]);
}

export function callsMany(pairs) {
  const toolCalls = pairs.map(([name, args = {}]) => ({
    name,
    arguments: typeof args === "string" ? args : JSON.stringify(args),
  }));

  return { choices: [{ toolCalls, finishReason: "tool_calls" }] };
}

export function refuses(text = "I can't help with that.") {
  return { choices: [{ refusal: text, finishReason: "stop" }] };
}

export function cutOff(text = "") {
  return { choices: [{ content: text, finishReason: "length" }] };
}

export function emptyChoices() {
  return { choices: [] };
}

export function fails(status, { code = null, message = `Scripted failure ${status}`, retryAfter } = {}) {
  const type = status >= 500 ? "server_error" : "invalid_request_error";
  const headers = retryAfter === undefined ? {} : { "retry-after": String(retryAfter) };

  return { status, headers, body: { error: { message, type, param: null, code } } };
}

/** How OpenRouter reports a failed generation. */
export function errorIn200() {
  return { status: 200, body: { error: { code: 502, message: "Provider returned error" } } };
}

export function rubbish() {
  return { status: 200, body: "<html>This is not JSON</html>" };
}

export function hangs() {
  return { hang: true };
}

/** A bare string stands for `says(string)`. */
export async function resolveStep(step, request) {
  if (typeof step === "function") return resolveStep(await step(request), request);
  if (typeof step === "string") return says(step);
  if (step?.choices || step?.status || step?.hang) return step;

  throw new Error(`${JSON.stringify(step)} is not a step. Return says(), calls(), fails() or the like.`);
}
