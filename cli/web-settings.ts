import { z } from "zod";
import { WEBHOOK_PATH, type WebSettings } from "../web/parts.ts";

const SHORTEST_KEY = 16;
// The ports that Telegram posts to. A URL gives port 443 as an empty string.
const WEBHOOK_PORTS = ["", "80", "88", "8443"];

export const webVariables = z.object({
  WEB_API_KEY: z
    .string()
    .regex(/^[!-~]+$/, "must be letters, digits and signs, with no spaces")
    .optional(),
  WEB_PORT: z
    .string()
    .refine((port) => /^[1-9]\d*$/.test(port) && Number(port) < 65_536, "must be a port such as 8080")
    .optional(),
  WEB_HOST: z.string().default("127.0.0.1"),
  PUBLIC_URL: z
    .url({
      protocol: /^https?$/,
      error: "must be an address such as https://tickler.example.com",
      abort: true,
    })
    .refine(
      (url) => /^https?:\/\/[^/?#@]+\/?$/i.test(url),
      "must be a site of its own with no path, such as https://tickler.example.com",
    )
    .optional(),
  TELEGRAM_WEBHOOK: z.stringbool("must be true or false").default(false),
});

type WebVariables = z.output<typeof webVariables>;

export const isLoopback = (host: string): boolean => /^(127(\.\d+){3}|localhost|\[?::1\]?)$/i.test(host);

/** Where this machine reaches the server. */
export function ownUrl({ host, port }: Pick<WebSettings, "host" | "port">): string {
  const named = ["0.0.0.0", "::"].includes(host) ? "127.0.0.1" : host.includes(":") ? `[${host}]` : host;

  return `http://${named}:${port}`;
}

/** What is wrong with these settings together, when each is valid alone. */
export function webProblems(env: WebVariables): string[] {
  const { WEB_API_KEY, WEB_HOST, PUBLIC_URL } = env;
  const isExposed = PUBLIC_URL !== undefined || !isLoopback(WEB_HOST);
  const isKeyShort = WEB_API_KEY !== undefined && WEB_API_KEY.length < SHORTEST_KEY;

  return [
    !URL.canParse(ownUrl({ host: WEB_HOST, port: 1 })) &&
      "WEB_HOST must be an address of this machine with no port, such as 127.0.0.1 or 0.0.0.0.",
    isExposed &&
      isKeyShort &&
      `WEB_API_KEY must have at least ${SHORTEST_KEY} characters, since other machines can reach it. \`openssl rand -hex 24\` makes one.`,
    env.TELEGRAM_WEBHOOK && webhookProblem(PUBLIC_URL),
  ].filter((problem) => typeof problem === "string");
}

function webhookProblem(publicUrl: string | undefined): string | undefined {
  const url = publicUrl === undefined ? undefined : new URL(publicUrl);

  if (url?.protocol !== "https:")
    return "TELEGRAM_WEBHOOK needs an HTTPS PUBLIC_URL, such as https://tickler.example.com. Set one, or remove TELEGRAM_WEBHOOK to poll.";
  if (!WEBHOOK_PORTS.includes(url.port))
    return `TELEGRAM_WEBHOOK needs a PUBLIC_URL on port 443, 80, 88 or 8443, as Telegram calls no other. This one is on ${url.port}.`;

  return undefined;
}

/** WEB_HOST alone does not turn the server on, since a container always sets it. */
export function webSettings(env: WebVariables): WebSettings | undefined {
  const { WEB_API_KEY: apiKey, WEB_HOST: host, WEB_PORT, PUBLIC_URL } = env;
  if (!(apiKey ?? WEB_PORT ?? PUBLIC_URL)) return undefined;

  const port = Number(WEB_PORT ?? 8080);
  const url = new URL(PUBLIC_URL ?? ownUrl({ host, port })).origin;

  return { host, port, apiKey, url, webhookUrl: env.TELEGRAM_WEBHOOK ? url + WEBHOOK_PATH : undefined };
}
