// Reads a call's arguments: leniently where a model's meaning is plain, and strictly where it is not.
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import type { Args, Tool } from "./tools/tool.ts";

const objectSchema = z.record(z.string(), z.unknown());

export function readArguments(json: string, { input }: Pick<Tool, "input">): Args {
  const fields = Object.keys(input.shape);
  const given = Object.entries(parsed(json));

  // Dropping a misnamed field in silence could store something other than what was asked.
  const [unknown] = given.find(([name]) => !fields.includes(name)) ?? [];
  if (unknown) throw new UserError(`There is no field "${unknown}". The fields are: ${fields.join(", ")}.`);

  return Object.fromEntries(given.map(([name, value]) => [name, asMeant(value, input.shape[name])]));
}

function parsed(json: string): Args {
  try {
    // Null, empty and absent all mean that the model had nothing to say.
    const args = objectSchema.parse(
      JSON.parse(json, (_key, value: unknown) => (value === null || value === "" ? undefined : value)),
    );

    // Only in a rule's condition is null a value: {"client": null} asks for tasks with no client.
    return args.condition ? { ...args, condition: JSON.parse(json).condition } : args;
  } catch {
    throw new UserError("The arguments are not a JSON object.");
  }
}

/** Some servers pass a number, a list or an object as its JSON text, and a model may leave the brackets off a list of one. */
function asMeant(value: unknown, schema: z.ZodType): unknown {
  const readings = typeof value === "string" ? [value, fromJson(value), [value]] : [value, [value]];

  return readings.find((reading) => reading !== undefined && schema.safeParse(reading).success) ?? value;
}

function fromJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
