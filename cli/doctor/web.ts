import { once } from "node:events";
import { createServer } from "node:net";
import { messageOf } from "../../src/base/errors.ts";
import { SECOND } from "../../src/time/units.ts";
import type { WebSettings } from "../../web/parts.ts";
import { isLoopback, ownUrl } from "../web-settings.ts";
import { type Finding, failure, ok, skipped, warning } from "./finding.ts";

export async function checkWeb(web: WebSettings | undefined, isRunning: boolean): Promise<Finding> {
  if (!web) return skipped("The web server is off. WEB_PORT, WEB_API_KEY or PUBLIC_URL starts it.");

  const finding = isRunning ? await askHealth(web) : await tryPort(web);
  if (finding.verdict !== "ok") return finding;

  const { protocol, hostname } = new URL(web.url);
  if (protocol === "http:" && !isLoopback(hostname)) {
    return warning(
      `Keys and sign-ins travel to ${web.url} unencrypted. Put an HTTPS proxy in front, and set PUBLIC_URL to it.`,
    );
  }

  const key = web.apiKey ? "" : " With no WEB_API_KEY, /metrics is closed.";
  return ok(`${finding.text} Links lead to ${web.url}.${key}`);
}

async function askHealth(web: WebSettings): Promise<Finding> {
  const url = `${ownUrl(web)}/healthz`;

  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(5 * SECOND), redirect: "error" });
    const { status } = (await response.json()) as { status?: string };
    if (status === "ok") return ok(`${url} says that all is well.`);

    return (response.ok ? warning : failure)(`${url} says “${status}”. The log and /status have the cause.`);
  } catch {
    return failure(
      `Tickler is running, but does not answer at ${url}. Restart it if the settings have changed.`,
    );
  }
}

async function tryPort({ host, port }: WebSettings): Promise<Finding> {
  const server = createServer();

  try {
    await once(server.listen(port, host), "listening");
    await once(server.close(), "close");

    return ok(`Port ${port} is free on ${host}.`);
  } catch (error) {
    return failure(`Cannot listen on ${host}:${port} (${messageOf(error)}). Change WEB_PORT or WEB_HOST.`);
  }
}
