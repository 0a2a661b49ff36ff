import { z } from "zod";
import type { Core } from "../../src/core.ts";
import { UserError } from "../../src/errors.ts";
import { inWorkspace, type Scope } from "../../src/workspaces/scope.ts";
import type { Caller } from "../bearer.ts";

export type Body = Record<string, unknown>;

/** One call of the API. REST, its OpenAPI file and the MCP tools are all drawn from these. */
export interface Endpoint {
  method: "get" | "post" | "patch" | "delete";
  /** Under /api. `{id}` is the input's id. */
  path: string;
  /** Its operationId, and the name of its MCP tool. */
  name: string;
  summary: string;
  isTool: boolean;
  input: z.ZodObject;
  output: z.ZodObject;
  /** The first is the usual one. */
  statuses: (200 | 201 | 202)[];
  /** Fields of a reply that may be sent back, and are then passed over. */
  readOnly: string[];
  handle(scope: Scope, input: Body): Answer;
}

export interface Answer<Reply = Body> {
  status?: 200 | 201 | 202;
  reply: Reply;
}

export function defineEndpoint<Input extends z.ZodObject, Output extends z.ZodObject>(
  route: `${Endpoint["method"]} /${string}`,
  endpoint: Pick<Endpoint, "name" | "summary"> &
    Partial<Pick<Endpoint, "isTool" | "statuses" | "readOnly">> & {
      input: Input;
      output: Output;
      handle(scope: Scope, input: z.output<Input>): Answer<z.input<Output>>;
    },
): Endpoint {
  const [method, path] = route.split(" ") as [Endpoint["method"], string];

  return {
    isTool: false,
    statuses: [200],
    readOnly: [],
    ...endpoint,
    method,
    path,
    handle: (scope, input) => endpoint.handle(scope, input as z.output<Input>),
  };
}

/** Checks the input and runs the endpoint, in the caller's workspace and one transaction. */
export function perform(scope: Scope, endpoint: Endpoint, given: Body): Required<Answer> {
  const valid = Object.keys(endpoint.input.shape);
  const unknown = Object.keys(given).find((key) => !valid.includes(key) && !endpoint.readOnly.includes(key));
  if (unknown !== undefined) {
    throw new UserError(`There is no field "${unknown}". The fields are: ${valid.join(", ") || "none"}.`, {
      field: unknown,
    });
  }

  const { data, error } = endpoint.input.safeParse(given);
  const [issue] = error?.issues ?? [];
  if (!data) {
    const field = [
      ...(issue?.path ?? []),
      ...(issue?.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : []),
    ].join(".");
    throw new UserError(issue?.message ?? "That is not valid.", { field });
  }

  const { status = endpoint.statuses[0] ?? 200, reply } = endpoint.handle(scope, data);
  return { status, reply };
}

export function asCaller<Result>(
  core: Core,
  { workspaceId, userId, via }: Caller,
  work: (scope: Scope) => Result,
): Result {
  const result = inWorkspace(core, workspaceId, work, { userId, via });
  if (result === undefined) throw new UserError("That chat's data has been erased.", { kind: "missing" });

  return result;
}

export const errorSchema = z.object({
  error: z.object({ message: z.string(), field: z.string().optional() }),
});

export function errorOf({ message, field }: UserError): z.infer<typeof errorSchema> {
  return {
    error: { message: field && !message.includes(`"${field}"`) ? `${field}: ${message}` : message, field },
  };
}
