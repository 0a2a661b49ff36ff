import { UserError } from "../../../base/errors.ts";
import { type Phrase, phrase, type Wording } from "../../../base/text/t.ts";

export function lineAt(text: string, index: number): number {
  return text.slice(0, index).split("\n").length;
}

/** Says where in the file a problem is. */
export function onLine(line: number, problem: Wording): Phrase {
  return phrase("Line {line}: {problem}", { line, problem });
}

export function refusalAt(line: number, problem: Wording): UserError {
  return new UserError(onLine(line, problem));
}
