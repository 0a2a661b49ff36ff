// The tools as a model reads them. Some servers force a call to follow its schema, in the order of its fields.
import { z } from "zod";
import type { Core } from "../../engine/core.ts";
import type { ToolSpec } from "../../io/model/model.ts";
import { type Group, offeredTools } from "./groups.ts";
import { scheduleTool } from "./tools/schedule.ts";
import { jobProperties } from "./tools/schedule-config.ts";

// Code checks the rest anyway, and a small model's context is short.
const KEYWORDS = ["type", "description", "enum", "properties", "items", "required", "anyOf"];

type Schema = z.core.JSONSchema.JSONSchema;

export function toolSpecs(core: Core, groups: Group[] = []): ToolSpec[] {
  return offeredTools(groups).map((tool) => {
    const { properties = {}, ...schema } = z.toJSONSchema(tool.offered ?? tool.input, { io: "input" });
    const all = { ...properties, ...(tool === scheduleTool && jobProperties(core)) };

    return {
      name: tool.name,
      description: tool.describe(core),
      parameters: trimmed({ ...schema, properties: all }),
    };
  });
}

export function trimmed(schema: Schema): Schema {
  const { properties, items, anyOf } = schema;
  const inner: Schema = {
    ...schema,
    ...(properties && {
      properties: Object.fromEntries(
        Object.entries(properties).map(([name, field]) => [name, trimmed(field as Schema)]),
      ),
    }),
    ...(items && { items: trimmed(items as Schema) }),
    ...(anyOf && { anyOf: anyOf.map(trimmed) }),
  };

  return Object.fromEntries(KEYWORDS.flatMap((key) => (key in inner ? [[key, inner[key]]] : [])));
}
