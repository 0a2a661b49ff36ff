import { type SQL, sql } from "drizzle-orm";
import { type SQLiteColumn, text } from "drizzle-orm/sqlite-core";
import { z } from "zod";
import { type Phrase, type Wording, word } from "../../base/text/t.ts";

const phraseSchema: z.ZodType<Phrase> = z.strictObject({
  code: z.string(),
  values: z
    .record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.lazy(() => phraseSchema)]))
    .optional(),
});

export const wordingSchema = z
  .string()
  .or(phraseSchema)
  .refine(canBeWorded, "This is no message, or lacks a value");

export const wordingColumn = (name: string) => text(name, { mode: "json" }).$type<Wording>();

/** The rows whose column holds that phrase, with any values. */
export function hasCode(column: SQLiteColumn, { code }: Phrase): SQL {
  return sql`${column} ->> '$.code' = ${code}`;
}

function canBeWorded(wording: Wording): boolean {
  try {
    word(wording);
    return true;
  } catch {
    return false;
  }
}
