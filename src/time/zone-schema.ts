import { z } from "zod";
import { canonicalZone } from "./zones.ts";

export const zoneSchema = z
  .string()
  .refine(
    (name) => canonicalZone(name) !== null,
    "That is no time zone I know. Use a name like Europe/Berlin.",
  )
  .overwrite((name) => canonicalZone(name) ?? name);
