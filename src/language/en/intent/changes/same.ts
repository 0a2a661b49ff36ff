// "Same for the dentist": the change that was just made, for something else.
import type { Edit } from "../../../edit.ts";
import type { ChangeWords } from "../../../intent/change-words.ts";
import { namesDay } from "../../../time/parts.ts";
import { narrowed } from "./occurrences.ts";
import { clearTime } from "./slots.ts";
import { type SubjectWords, subjectsIn } from "./subjects.ts";

const SAME =
  /^(?:(?:do )?(?:the )?same(?: thing| goes| again)?|ditto|likewise|do (?:that|this)(?: too)?(?= for)),? (?:for|with|to) (.{1,100}?)(?:,? (?:too|as well))?$/i;

/** The words for what the change is to be made to as well. */
export const sameFor = (sentence: string): string | undefined => SAME.exec(sentence)?.[1];

export function waysToRepeat(edit: Edit, words: string): ChangeWords[] {
  const day = clearTime(words);
  const subjects: SubjectWords[] =
    day && namesDay(day) ? [{ subject: { is: "it" }, on: day }] : subjectsIn(words.replace(/,(?= )/g, " ,"));

  return subjects.flatMap(({ subject, on, reach }) => {
    // A day that is named now takes the place of the one before.
    const open = on ? ({ ...edit, on: undefined, days: undefined } as Edit) : edit;
    const again = narrowed(open, on, reach, reach === "one");

    return again ? { subject, edit: again, force: "plain", isOrder: true } : [];
  });
}
