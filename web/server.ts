import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { messageOf, UserError } from "../src/base/errors.ts";
import { SECOND } from "../src/time/units.ts";
import { api } from "./api/routes.ts";
import { dashboard } from "./dashboard/index.ts";
import { health } from "./health.ts";
import { mcp } from "./mcp.ts";
import { metrics } from "./metrics.ts";
import { WEBHOOK_PATH, type WebParts } from "./parts.ts";
import { podcast } from "./podcast.ts";
import { webhook } from "./webhook.ts";

function createWebApp(parts: WebParts): Hono {
  return new Hono()
    .route("/healthz", health(parts))
    .route("/metrics", metrics(parts))
    .route(WEBHOOK_PATH, webhook(parts))
    .route("/api", api(parts))
    .route("/mcp", mcp(parts))
    .route("/podcast", podcast(parts))
    .route("/", dashboard(parts))
    .onError((error, context) => {
      if (error instanceof HTTPException) return error.getResponse();

      parts.core.log.error({ err: error }, "A web request failed");

      return context.text("Something went wrong on my side, and nothing was changed.", 500);
    });
}

/** Hono's body limit copies a request whose length is unknown, which fails on the Node adapter's own Request. */
function standard({ url, method, headers, body, signal }: Request): Request {
  return new Request(url, { method, headers, body, signal, duplex: "half" });
}

/** Returns the function that stops it. */
export async function startWebServer(parts: WebParts): Promise<() => Promise<void>> {
  const { host, port } = parts.settings;
  const app = createWebApp(parts);
  const listener = getRequestListener((request, env) => app.fetch(standard(request), env), {
    overrideGlobalObjects: false,
  });
  const server = createServer({ requestTimeout: 30 * SECOND }, listener);

  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    throw new UserError(
      `The web server cannot listen on ${host}:${port} (${messageOf(error)}). Change WEB_PORT or WEB_HOST.`,
    );
  });

  return async () => {
    const closed = once(server.close(), "close");
    server.closeAllConnections();
    await closed;
  };
}
