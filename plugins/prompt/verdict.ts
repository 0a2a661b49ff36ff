import { jsonIn, type ToolSpec, z } from "../../src/plugin-api.ts";

export const VERDICT_TOOL = "give_verdict";

export interface Verdict {
  verdict: "tell" | "silent" | "cannot_tell";
  reason: string;
  message: string;
}

const text = z
  .string()
  .nullish()
  .transform((given) => given?.trim() ?? "");

const conditional = z
  .object({
    reason: text.refine(Boolean),
    verdict: z
      .string()
      .trim()
      .toLowerCase()
      .pipe(z.enum(["tell", "silent", "cannot_tell"])),
    message: text,
  })
  // Better the bare reason than nothing, when the model has forgotten the message.
  .transform((given): Verdict => ({ ...given, message: given.message || given.reason }));

const unconditional = z
  .object({ message: text.refine(Boolean) })
  .transform(({ message }): Verdict => ({ verdict: "tell", reason: "", message }));

/** With no condition there is no way to stay silent, so neither a weak model nor a page can choose that. */
export function verdictTool(hasCondition: boolean): ToolSpec {
  // The reason comes first, since some servers have the fields written in this order.
  const properties = hasCondition
    ? {
        reason: { type: "string", description: "One sentence: what you found, and so why" },
        verdict: { type: "string", enum: ["tell", "silent", "cannot_tell"] },
        message: { type: "string", description: "What the user is sent. Empty unless the verdict is tell" },
      }
    : { message: { type: "string", description: "What the user is sent" } };

  return {
    name: VERDICT_TOOL,
    description: "Ends the run.",
    parameters: { type: "object", properties, required: Object.keys(properties) },
  };
}

/** From a call's arguments, or from a text: a server may pass a call on unparsed. Null if it is none. */
export function readVerdict(json: string, hasCondition: boolean): Verdict | null {
  const schema = hasCondition ? conditional : unconditional;
  const wrapped = z.object({ arguments: schema }).transform((call) => call.arguments);

  try {
    return jsonIn(json, schema.or(wrapped));
  } catch {
    return null;
  }
}
