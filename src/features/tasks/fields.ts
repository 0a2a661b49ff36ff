import { z } from "zod";
import { LIMITS } from "../../base/limits.ts";
import { t, translatable } from "../../base/text/t.ts";
import { textSchema } from "../../db/shapes/fields.ts";
import type { TaskFact } from "../../db/shapes/trigger.ts";
import type { Task } from "../../db/tables.ts";
import { formatWork } from "./risk.ts";

interface Field<Value> {
  /** What the API and the model are told that it holds. */
  type: z.ZodType<Value>;
  /** What is accepted. Null clears it, if this takes null. */
  input: z.ZodType<Value | null>;
  /** Its name in a rule's conditions and templates. */
  fact?: TaskFact;
  /** The model neither sees nor sets it. */
  isKeptFromModel?: true;
  /** The model cannot pass null, and clears it by this word instead. */
  clearedAs?: string;
  /** A change to it, as /activity words it. */
  changed(after: Value | null, before: Value | null): string | false;
}

/**
 * The columns of a task that are given and shown as they are stored. The operation's input, the API, the
 * model's tool, rules' facts and /activity are all drawn from this list.
 */
const FIELDS = {
  client: {
    type: z.string(),
    input: textSchema("client", LIMITS.nameLength).nullable(),
    fact: "client",
    clearedAs: "client",
    changed: (client) => (client ? t("client {client}", { client }) : t("no client")),
  },
  details: {
    type: z.string(),
    input: textSchema("description", LIMITS.noteLength).nullable(),
    isKeptFromModel: true,
    changed: () => t("new details"),
  },
  tags: {
    type: z.array(z.string()),
    input: z.array(z.string()).max(LIMITS.tagsPerNote),
    fact: "tags",
    changed: (after, before) => tagsChange(after ?? [], before ?? []),
  },
  estimateMinutes: {
    type: z.number(),
    input: z.number().int().min(1).max(60_000, translatable("An estimate is at most 1000 hours.")).nullable(),
    fact: "estimate_minutes",
    clearedAs: "estimate",
    changed: (minutes) => (minutes ? t("estimate {work}", { work: formatWork(minutes) }) : t("no estimate")),
  },
  /** Naming someone makes the task wait, and null ends the wait. */
  waitingFor: {
    type: z.string(),
    input: textSchema("name", LIMITS.nameLength).nullable(),
    fact: "waiting_for",
    changed: (name) => name !== null && t("waiting for {name}", { name }),
  },
} satisfies { [Column in keyof Task]?: Field<NonNullable<Task[Column]>> };

type Name = keyof typeof FIELDS;
type NamedField = Field<unknown> & { name: Name };
type Shape = { [Column in Name]: z.ZodType<Task[Column], Task[Column]> };

export const TASK_FIELDS = Object.entries(FIELDS).map(([name, field]) => ({ name, ...field }) as NamedField);

/** An object schema with one entry for each of those fields. */
export function fieldsSchema(
  entry: (field: NamedField) => z.ZodType,
  fields = TASK_FIELDS,
): z.ZodObject<Shape> {
  return z.object(Object.fromEntries(fields.map((field) => [field.name, entry(field)])) as Shape);
}

export const fieldsInput = fieldsSchema(({ input }) => input).partial();

function tagsChange(after: string[], before: string[]): string {
  const [added, removed] = [
    after.filter((tag) => !before.includes(tag)),
    before.filter((tag) => !after.includes(tag)),
  ].map((tags) => tags.map((tag) => `#${tag}`).join(" "));

  return [added && t("added {tags}", { tags: added }), removed && t("removed {tags}", { tags: removed })]
    .filter(Boolean)
    .join(", ");
}
