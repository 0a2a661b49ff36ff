import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { checkHealth } from "../src/admin/health/health.ts";
import { messageOf, UserError } from "../src/base/errors.ts";
import { undoUnanswered } from "../src/chat/bulk/undo.ts";
import { SECOND } from "../src/time/units.ts";
import { api, capBody } from "./api/routes.ts";
import { errorBody, requireKey, type WithCaller } from "./bearer.ts";
import { dashboard } from "./dashboard/index.ts";
import { ical } from "./ical.ts";
import { metrics } from "./metrics.ts";
import { WEBHOOK_PATH, type WebParts } from "./parts.ts";
import { podcast } from "./podcast.ts";
import { webhook } from "./webhook.ts";

function createWebApp(parts: WebParts): Hono {
  return new Hono()
    .get("/healthz", async (context) => {
      const report = await checkHealth(parts.core, parts.vitals);

      return context.json(report, report.status === "down" ? 503 : 200, { "Cache-Control": "no-store" });
    })
    .route("/metrics", metrics(parts))
    .route(WEBHOOK_PATH, webhook(parts))
    .route("/api", api(parts))
    .route("/mcp", mcp(parts))
    .route("/podcast", podcast(parts))
    .route("/ical", ical(parts))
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
  // Before a script can send its request again.
  await undoUnanswered(parts.core);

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

/** Streamable HTTP with no sessions: each request stands alone, so a restart costs a client nothing. */
function mcp(parts: WebParts): Hono<WithCaller> {
  return new Hono<WithCaller>()
    .use(requireKey(parts), capBody())
    .post("/", async (context) =>
      (await import("./mcp-server.ts")).answerMcp(parts.core, context.var.caller, context.req.raw),
    )
    .all("/", (context) =>
      context.json(errorBody("This server sends nothing unasked. Use POST."), 405, { Allow: "POST" }),
    );
}
