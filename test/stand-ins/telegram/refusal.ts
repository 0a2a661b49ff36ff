/** An `ok: false` answer. */
export class Refusal extends Error {
  constructor(status, description, { parameters, excused = false } = {}) {
    super(description);
    this.status = status;
    this.parameters = parameters;
    this.isBotsFault = (status === 400 || status === 429) && !excused;
  }

  toBody() {
    return { ok: false, error_code: this.status, description: this.message, parameters: this.parameters };
  }
}

/** `excused` marks a refusal that is harmless, or that the test itself brought about. */
export function badRequest(reason, options) {
  return new Refusal(400, `Bad Request: ${reason}`, options);
}

export function tooManyRequests(seconds) {
  return new Refusal(429, `Too Many Requests: retry after ${seconds}`, {
    parameters: { retry_after: seconds },
  });
}
