import { Hono } from "hono";
import { capBody } from "./api/routes.ts";
import { requireKey, type WithCaller } from "./bearer.ts";
import type { WebParts } from "./parts.ts";

/** Streamable HTTP with no sessions: each request stands alone, so a restart costs a client nothing. */
export function mcp(parts: WebParts): Hono<WithCaller> {
  return new Hono<WithCaller>()
    .use(requireKey(parts), capBody())
    .post("/", async (context) =>
      (await import("./mcp-server.ts")).answerMcp(parts.core, context.var.caller, context.req.raw),
    )
    .all("/", (context) =>
      context.json({ error: { message: "This server sends nothing unasked. Use POST." } }, 405, {
        Allow: "POST",
      }),
    );
}
