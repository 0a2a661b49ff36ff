import { Api, GrammyError, HttpError, type Transformer } from "grammy";
import { messageOf } from "../src/errors.ts";

/** How to reach the Bot API. The terminal chat answers in its place through `transformer`. */
export interface TelegramLink {
  token: string;
  apiRoot: string;
  transformer?: Transformer | undefined;
}

export function createApi(link: TelegramLink, timeoutMs: number): Api {
  const api = new Api(link.token, { apiRoot: link.apiRoot, timeoutSeconds: timeoutMs / 1000 });
  if (link.transformer) api.config.use(link.transformer);

  return api;
}

export function isBadToken(error: unknown): boolean {
  return error instanceof GrammyError && (error.error_code === 401 || error.error_code === 404);
}

export function networkCode(error: unknown): string | undefined {
  const cause = error instanceof HttpError ? error.error : undefined;

  return cause instanceof Error && "code" in cause && typeof cause.code === "string" ? cause.code : undefined;
}

/** Leaves out the request's address, which holds the token. */
export function describeFailure(error: unknown): string {
  if (error instanceof GrammyError) return error.description;
  if (error instanceof HttpError) return networkCode(error) ?? "no proper answer";

  return messageOf(error);
}
