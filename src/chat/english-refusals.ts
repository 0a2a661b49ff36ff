import { UserError } from "../base/errors.ts";
import { ENGLISH, inEnglish, language } from "../base/text/t.ts";
import type { Scope } from "../engine/scope.ts";

/**
 * Runs a call of a script or the model. It runs in the chat's language, for its receipts and notices, so a
 * refusal may quote dates and questions in that language. A refused call is therefore tried again in
 * English for its message, and rolled back again.
 */
export function withEnglishRefusals<Result>({ core }: Scope, work: () => Result): Result {
  try {
    return core.transaction(work);
  } catch (error) {
    if (!(error instanceof UserError) || language() === ENGLISH) throw error;

    return core.transaction(() => {
      inEnglish(work);
      throw error;
    });
  }
}
