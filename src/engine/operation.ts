import { z } from "zod";
import { UserError } from "../base/errors.ts";
import type { Scope } from "./scope.ts";

/** One thing that a user can do. Buttons, forms and the model's tools all call it. */
export interface Operation<Input extends z.ZodObject, Result> {
  (scope: Scope, input: z.input<Input>): Result;
  operation: string;
  input: Input;
}

export const idSchema = z.number().int().positive();

export const byId = z.object({ id: idSchema });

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

  const problems = result.error.issues.map(({ path, message }) =>
    // A full sentence was written for people, and needs no field name before it.
    path.length === 0 || message.endsWith(".") ? message : `${path.join(".")}: ${message}`,
  );
  throw new UserError(problems.slice(0, 3).join("; "), { field: result.error.issues[0]?.path.join(".") });
}

export function textSchema(what: string, maxLength: number): z.ZodString {
  return z
    .string()
    .trim()
    .min(1, `The ${what} is empty.`)
    .max(maxLength, `The ${what} is longer than ${maxLength} characters. Shorten it and send it again.`);
}
