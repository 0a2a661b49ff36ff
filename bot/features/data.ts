import type { BotParts } from "../context.ts";
import { Feature } from "../feature.ts";

export function data(_parts: BotParts): Feature {
  return new Feature();
}
