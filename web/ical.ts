import { Hono } from "hono";
import { etag } from "hono/etag";
import { inWorkspace } from "../src/engine/scope.ts";
import { readInSlices } from "../src/engine/slices.ts";
import { openKey, PRIVATE } from "./open-key.ts";
import type { WebParts } from "./parts.ts";

/** Calendar apps cannot sign in, so the address is the secret. Some want it to end in .ics. */
export function ical(parts: WebParts): Hono {
  return new Hono().get("/:token", etag(), async (context) => {
    const key = await openKey(parts, "ical", context.req.param("token").replace(/\.ics$/, ""));
    const scope = key && inWorkspace(parts.core, key.workspaceId, (opened) => opened);
    if (!key || !scope) return context.text("There is no such calendar. /ical gives a new address.", 404);

    const { icalFile } = await import("../src/chat/ical/file.ts");
    const file = await readInSlices(scope, icalFile(scope, key.name));

    return context.body(file, 200, { ...PRIVATE, "Content-Type": "text/calendar; charset=utf-8" });
  });
}
