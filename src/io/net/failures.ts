import { asProxyError } from "./proxy.ts";
import { WebError } from "./web.ts";

// These name the host alone, as the rest of an address may hold a password or a token.

export function privateAddress(host: string): WebError {
  return new WebError(`${host} is a private address; to read it, add it to ALLOW_PRIVATE_HOSTS.`);
}

export function tooLarge(host: string, maxBytes: number): WebError {
  return new WebError(
    `${host} sent more than ${sizeOf(maxBytes)}, which is the limit; try a smaller page or feed.`,
  );
}

export function recordingTooLarge(host: string, maxBytes: number): WebError {
  return new WebError(
    `The recording at ${host} is over ${sizeOf(maxBytes)}, which is the limit; try a smaller one.`,
  );
}

function sizeOf(bytes: number): string {
  return bytes >= 2 ** 20 ? `${Math.round(bytes / 2 ** 20)} MB` : `${bytes} bytes`;
}

export function tooSlow(host: string): WebError {
  return new WebError(`${host} took too long to answer; try again later.`);
}

export function cancelled(): WebError {
  return new WebError("Reading was stopped before it finished; try again.");
}

export function connectionFailure(host: string, error: unknown): WebError {
  if (error instanceof WebError) return error;

  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  if (/TIMEOUT|ETIMEDOUT/.test(code)) return tooSlow(host);
  if (/ENOSPC|EDQUOT/.test(code))
    return new WebError("The bot's disk is full; free some space and try again.");

  return new WebError(`${host} ${describeCode(code)}.`);
}

/** For a request that was sent through a proxy. */
export function proxyFailure(host: string, error: unknown): WebError {
  const cause = asProxyError(error);

  return cause
    ? new WebError(
        `${host} could not be read, because ${cause.message}; check the address and the bot's proxy.`,
      )
    : connectionFailure(host, error);
}

function describeCode(code: string): string {
  if (code === "ENOTFOUND") return "was not found; check the address";
  if (code === "EAI_AGAIN") return "could not be looked up; check the bot's network, or try again later";
  if (code === "ECONNREFUSED") return "refused the connection; check the address, or try again later";
  if (/UNREACH/.test(code)) return "could not be reached; check the bot's network, or try again later";
  if (/CERT|UNABLE_TO_VERIFY/.test(code))
    return "has a certificate that is not valid, which its owner must fix";
  if (/SSL|TLS|EPROTO/.test(code)) return "could not make a secure connection; check the address";

  return "broke off or garbled its answer; try again later";
}

export function badStatus(url: string, status: number): WebError {
  return new WebError(`${URL.parse(url)?.host ?? "The site"} ${describeStatus(status)}.`);
}

function describeStatus(status: number): string {
  if (status === 401) return "asks for a sign-in (401); try a public address";
  if (status === 403) return "refused to show that page to a bot (403); open it in a browser";
  if (status === 404 || status === 410) return `has no such page (${status}); check the address`;
  if (status === 429) return "got too many requests (429); try again later";
  if (status >= 500) return `has a fault of its own (${status}); try again later`;

  return `answered with status ${status} instead of the page; check the address`;
}
