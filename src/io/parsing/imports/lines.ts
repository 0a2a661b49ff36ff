import { UserError } from "../../../base/errors.ts";

export function lineAt(text: string, index: number): number {
  return text.slice(0, index).split("\n").length;
}

/** Puts the place, such as "Line 3", before any refusal from `read`. */
export function at<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${place}: ${error.message}`) : error;
  }
}
