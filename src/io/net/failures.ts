import { type Phrase, phrase, type Wording } from "../../base/text/t.ts";
import { asProxyError } from "./proxy.ts";
import { WebError } from "./web.ts";

// These name the host alone, as the rest of an address may hold a password or a token.

export const PRIVATE_ADDRESS = phrase(
  "{host} is a private address; to read it, add it to ALLOW_PRIVATE_HOSTS.",
  { host: "" },
);

export function privateAddress(host: string): WebError {
  return new WebError({ ...PRIVATE_ADDRESS, values: { host } });
}

export function tooLarge(host: string, maxBytes: number): WebError {
  return new WebError(
    phrase("{host} sent more than {size}, which is the limit; try a smaller page or feed.", {
      host,
      size: sizeOf(maxBytes),
    }),
  );
}

export function recordingTooLarge(host: string, maxBytes: number): WebError {
  return new WebError(
    phrase("The recording at {host} is over {size}, which is the limit; try a smaller one.", {
      host,
      size: sizeOf(maxBytes),
    }),
  );
}

function sizeOf(bytes: number): Wording {
  return bytes >= 2 ** 20 ? `${Math.round(bytes / 2 ** 20)} MB` : phrase("{bytes} bytes", { bytes });
}

export function tooSlow(host: string): WebError {
  return new WebError(phrase("{host} took too long to answer; try again later.", { host }));
}

export function cancelled(): WebError {
  return new WebError(phrase("Reading was stopped before it finished; try again."));
}

export function connectionFailure(host: string, error: unknown): WebError {
  if (error instanceof WebError) return error;

  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  if (/TIMEOUT|ETIMEDOUT/.test(code)) return tooSlow(host);
  if (/ENOSPC|EDQUOT/.test(code))
    return new WebError(phrase("The bot's disk is full; free some space and try again."));

  return new WebError(describeCode(host, code));
}

/** For a request that was sent through a proxy. */
export function proxyFailure(host: string, error: unknown): WebError {
  const cause = asProxyError(error);

  return cause
    ? new WebError(
        phrase("{host} could not be read, because {cause}; check the address and the bot's proxy.", {
          host,
          cause: cause.wording,
        }),
      )
    : connectionFailure(host, error);
}

function describeCode(host: string, code: string): Phrase {
  if (code === "ENOTFOUND") return phrase("{host} was not found; check the address.", { host });
  if (code === "EAI_AGAIN")
    return phrase("{host} could not be looked up; check the bot's network, or try again later.", { host });
  if (code === "ECONNREFUSED")
    return phrase("{host} refused the connection; check the address, or try again later.", { host });
  if (/UNREACH/.test(code))
    return phrase("{host} could not be reached; check the bot's network, or try again later.", { host });
  if (/CERT|UNABLE_TO_VERIFY/.test(code))
    return phrase("{host} has a certificate that is not valid, which its owner must fix.", { host });
  if (/SSL|TLS|EPROTO/.test(code))
    return phrase("{host} could not make a secure connection; check the address.", { host });

  return phrase("{host} broke off or garbled its answer; try again later.", { host });
}

export function badStatus(url: string, status: number): WebError {
  return new WebError(describeStatus(URL.parse(url)?.host ?? phrase("The site"), status));
}

function describeStatus(host: Wording, status: number): Phrase {
  if (status === 401) return phrase("{host} asks for a sign-in (401); try a public address.", { host });
  if (status === 403)
    return phrase("{host} refused to show that page to a bot (403); open it in a browser.", { host });
  if (status === 404 || status === 410)
    return phrase("{host} has no such page ({status}); check the address.", { host, status });
  if (status === 429) return phrase("{host} got too many requests (429); try again later.", { host });
  if (status >= 500)
    return phrase("{host} has a fault of its own ({status}); try again later.", { host, status });

  return phrase("{host} answered with status {status} instead of the page; check the address.", {
    host,
    status,
  });
}
