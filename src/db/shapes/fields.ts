import { z } from "zod";
import { t } from "../../base/text/t.ts";

export const idSchema = z.number().int().positive();

type Text =
  "name" | "text" | "step" | "tag" | "merchant" | "reminder" | "task" | "client" | "description" | "note";

export function textSchema(what: Text, maxLength: number): z.ZodString {
  const isEmpty = (): string =>
    t(
      "{what, select, name {The name} step {The step} tag {The tag} merchant {The merchant} reminder {The reminder} task {The task} client {The client} description {The description} note {The note} other {The text}} is empty.",
      { what },
    );
  const isLong = (): string =>
    t(
      "{what, select, name {The name} step {The step} tag {The tag} merchant {The merchant} reminder {The reminder} task {The task} client {The client} description {The description} note {The note} other {The text}} is longer than {maxLength} characters. Shorten it and send it again.",
      { what, maxLength },
    );

  return z.string().trim().min(1, { error: isEmpty }).max(maxLength, { error: isLong });
}
