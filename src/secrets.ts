import { type DestinationStream, type Logger, pino } from "pino";

export type Redact = (text: string) => string;

// Shorter values, such as a keyless server's "none", would match ordinary words.
const SHORTEST_SECRET = 6;

export function createRedactor(secrets: (string | undefined)[]): Redact {
  const spellings = secrets
    .flatMap((secret) =>
      secret && secret.length >= SHORTEST_SECRET
        ? [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)]
        : [],
    )
    .sort((one, other) => other.length - one.length);

  return (text) => spellings.reduce((result, secret) => result.replaceAll(secret, "[secret]"), text);
}

/** Every line is redacted as a whole, since errors carry addresses and headers in places no list foresees. */
export function createLogger(level: string, redact: Redact, destination: DestinationStream): Logger {
  return pino(
    { level, base: null, timestamp: pino.stdTimeFunctions.isoTime, hooks: { streamWrite: redact } },
    destination,
  );
}
