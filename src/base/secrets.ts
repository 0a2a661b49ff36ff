import { type DestinationStream, type Logger, pino } from "pino";

export type Redact = (text: string) => string;

// Shorter values, such as a keyless server's "none", would match ordinary words.
const SHORTEST_SECRET = 6;

/** Masks keys from /apikey and /web by their shape. The length is kept, so that formatting offsets stay right. */
export function withoutKeys(text: string): string {
  return text.replace(/tk_[\w-]{32}(?![\w-])/g, "tk_".padEnd(35, "•"));
}

export function createRedactor(secrets: (string | undefined)[]): Redact {
  const spellings = secrets
    .flatMap((secret) =>
      secret && secret.length >= SHORTEST_SECRET
        ? [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)]
        : [],
    )
    .sort((one, other) => other.length - one.length);

  return (text) =>
    spellings.reduce((result, secret) => result.replaceAll(secret, "[secret]"), withoutKeys(text));
}

/** Every line is redacted as a whole, since errors carry addresses and headers in places no list foresees. */
export function createLogger(level: string, redact: Redact, destination: DestinationStream): Logger {
  return pino(
    { level, base: null, timestamp: pino.stdTimeFunctions.isoTime, hooks: { streamWrite: redact } },
    destination,
  );
}
