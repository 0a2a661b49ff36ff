import { z } from "zod";
import { VERSION } from "../../src/base/package-root.ts";
import { type Body, type Endpoint, errorSchema } from "./endpoint.ts";
import { ENDPOINTS } from "./endpoints.ts";

type Schema = z.core.JSONSchema.JSONSchema;

const SUCCESSES = { 200: "Done", 201: "Created", 202: "Accepted, and under way" };

const ID = { name: "id", in: "path", required: true, schema: { type: "integer", minimum: 1 } };

const IDEMPOTENCY_KEY = {
  name: "Idempotency-Key",
  in: "header",
  description: "For 24 hours, a repeat with the same key gets the first reply and changes nothing.",
  schema: { type: "string", maxLength: 255 },
};

export function inputSchema(input: z.ZodObject): Schema {
  const { $schema: _, ...schema } = z.toJSONSchema(input, { io: "input" });

  return { ...schema, additionalProperties: false };
}

export function openApi(url: string): Body {
  const components: Record<string, unknown> = {};

  function json(output: z.ZodType): Body {
    const text = JSON.stringify(z.toJSONSchema(output)).replaceAll("#/$defs/", "#/components/schemas/");
    const { $schema: _, $defs, ...schema } = JSON.parse(text) as Schema;
    Object.assign(components, $defs);

    return { "application/json": { schema } };
  }

  function operation({ method, path, name, summary, input, output, statuses }: Endpoint): Body {
    const hasId = path.includes("{id}");
    const rest = inputSchema(hasId ? input.omit({ id: true }) : input);
    const hasBody = method === "post" || method === "patch";
    const fields = Object.entries(rest.properties ?? {});
    const query = fields.map(([name, schema]) => ({ name, in: "query", schema }));

    return {
      operationId: name,
      summary,
      tags: [path.split("/")[1]],
      parameters: [
        ...(hasId ? [ID] : []),
        ...(hasBody ? [] : query),
        ...(method === "get" ? [] : [IDEMPOTENCY_KEY]),
      ],
      ...(hasBody && { requestBody: { content: { "application/json": { schema: rest } } } }),
      responses: {
        ...Object.fromEntries(
          statuses.map((status) => [status, { description: SUCCESSES[status], content: json(output) }]),
        ),
        default: {
          description:
            "400 invalid, 401 no valid key, 404 not in this chat, 409 running or in conflict, 413 too large, 429 too many waiting",
          content: json(errorSchema),
        },
      },
    };
  }

  const paths: Record<string, Body> = {};
  for (const endpoint of ENDPOINTS) {
    const path = `/api${endpoint.path}`;
    paths[path] = { ...paths[path], [endpoint.method]: operation(endpoint) };
  }

  return {
    openapi: "3.1.0",
    info: { title: "Tickler", version: VERSION, description: "A key acts in one Telegram chat." },
    servers: [{ url }],
    security: [{ key: [] }],
    paths,
    components: { schemas: components, securitySchemes: { key: { type: "http", scheme: "bearer" } } },
  };
}
