import { Hono } from "hono";
import type { WebParts } from "../parts.ts";

export function dashboard(_parts: WebParts): Hono {
  return new Hono();
}
