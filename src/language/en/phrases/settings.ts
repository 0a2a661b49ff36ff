import { z } from "zod";
import { readMinutes } from "./lengths.ts";

const POLITENESS = /(?:,? (?:please|thanks|thank you))?[.!]?$/i;

/** NaN unless the text is a number. "3 days" is how people answer a question about days. */
export function typedNumber(text: string): number {
  return Number(/^-?\d+(\.\d+)?(?= ?(days?|notes?|items?|stories)?\.?$)/i.exec(text)?.[0]);
}

/** A number with no unit is minutes. */
export function typedMinutes(text: string): number {
  return readMinutes(text) ?? readMinutes(`${text.replace(/\.$/, "")} min`) ?? Number.NaN;
}

export function typedYesOrNo(text: string): boolean | undefined {
  return z.stringbool().safeParse(text.replace(POLITENESS, "")).data;
}
