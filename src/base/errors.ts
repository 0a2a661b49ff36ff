import { inEnglish, type Wording, word } from "./text/t.ts";

type Kind = "invalid" | "missing" | "conflict" | "full";

/** A refusal whose message is written for the person who asked, and names the fix. */
export class UserError extends Error {
  override name = "UserError";
  /** For a chat. `message` is the same in English, for logs, the API and the command line. */
  readonly wording: Wording;
  readonly kind: Kind;
  /** The input at fault, for a form or a script to point at. */
  readonly field: string | undefined;

  constructor(
    wording: Wording = "",
    { kind = "invalid", field, ...options }: ErrorOptions & { kind?: Kind; field?: string | undefined } = {},
  ) {
    super(
      inEnglish(() => word(wording)),
      options,
    );
    this.wording = wording;
    this.kind = kind;
    this.field = field || undefined;
  }
}

/** Whatever `work` refuses is the fault of that field, or of a part of it. */
export function blame<Result>(field: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;

    const blamed = new UserError(error.wording, {
      field: error.field ? `${field}.${error.field}` : field,
      kind: error.kind === "missing" ? "invalid" : error.kind,
    });
    throw Object.assign(blamed, { message: error.message });
  }
}

export function wordingOf(error: unknown): Wording {
  return error instanceof UserError ? error.wording : messageOf(error);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
