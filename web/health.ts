import { Hono } from "hono";
import { checkHealth } from "../src/admin/health/health.ts";
import type { WebParts } from "./parts.ts";

export function health({ core, vitals }: WebParts): Hono {
  return new Hono().get("/", async (context) => {
    const report = await checkHealth(core, vitals);

    return context.json(report, report.status === "down" ? 503 : 200, { "Cache-Control": "no-store" });
  });
}
