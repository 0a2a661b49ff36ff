type Kind = "invalid" | "missing" | "conflict" | "full";

/** A refusal whose message is written for the person who asked, and names the fix. */
export class UserError extends Error {
  override name = "UserError";
  readonly kind: Kind;
  /** The input at fault, for a form or a script to point at. */
  readonly field: string | undefined;

  constructor(
    message?: string,
    { kind = "invalid", field, ...options }: ErrorOptions & { kind?: Kind; field?: string | undefined } = {},
  ) {
    super(message, options);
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

    throw new UserError(error.message, {
      field: error.field ? `${field}.${error.field}` : field,
      kind: error.kind === "missing" ? "invalid" : error.kind,
    });
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
