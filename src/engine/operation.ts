import { z } from "zod";
import { UserError } from "../base/errors.ts";
import { inEnglish, translate } from "../base/text/t.ts";
import { idSchema } from "../db/shapes/fields.ts";
import type { Scope } from "./scope.ts";

/** One thing that a user can do. Buttons, forms and the model's tools all call it. */
export interface Operation<Input extends z.ZodObject, Result> {
  (scope: Scope, input: z.input<Input>): Result;
  operation: string;
  input: Input;
}

export const byId = z.object({ id: idSchema });
export const paged = z.object({ limit: z.number().int().min(1).max(100), offset: z.number().int().min(0) });

export function defineOperation<Input extends z.ZodObject, Result>(
  name: string,
  input: Input,
  handler: (scope: Scope, input: z.output<Input>) => Result,
): Operation<Input, Result> {
  const perform = (scope: Scope, raw: z.input<Input>): Result =>
    scope.core.transaction(() => handler(scope, parseInput(input, raw)));

  return Object.assign(perform, { operation: name, input });
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, raw: unknown): z.output<Schema> {
  const result = schema.safeParse(raw);
  if (result.success) return result.data;

  // The chat gets the schema's messages in its language, and a script gets them in English.
  const error = new UserError(problemsIn(result.error), { field: result.error.issues[0]?.path.join(".") });
  error.message = inEnglish(() => problemsIn(schema.safeParse(raw).error ?? result.error));
  throw error;
}

function problemsIn({ issues }: z.ZodError): string {
  // A full sentence was written for people, and needs no field name before it.
  const problems = issues
    .slice(0, 3)
    .map(({ path, message }) =>
      path.length === 0 || message.endsWith(".") ? translate(message) : `${path.join(".")}: ${message}`,
    );

  return problems.join("; ");
}
