import { z } from "zod";
import { translatable } from "../base/text/t.ts";
import { canonicalZone } from "./zones.ts";

export const zoneSchema = z
  .string()
  .refine(
    (name) => canonicalZone(name) !== null,
    translatable("That is no time zone I know. Use a name like Europe/Berlin."),
  )
  .overwrite((name) => canonicalZone(name) ?? name);
