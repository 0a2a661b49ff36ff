import { UserError } from "../../base/errors.ts";
import type { ChecklistItem } from "../../db/shapes/task.ts";
import type { Scope } from "../../engine/scope.ts";
import type { TimeReading } from "../../language/time/reading.ts";
import type { TaskInput } from "./input.ts";
import { withDeadline } from "./typed-deadline.ts";
import { takeFields } from "./typed-line.ts";

export interface TypedTask {
  input: TaskInput;
  /** Null when the text names none. */
  deadline: TimeReading | null;
  followUp: TimeReading | null;
}

// "1.5 kg", "-6 dB" and "*bold*" begin with no bullet.
const BULLET = /^(?:[•☐☑✓✔✅]\uFE0F?|[-–—](?![\d-])|\*(?=\s|$)|\d{1,2}[.)](?!\d))?\s*(?:\[([ xX]?)\]\s*)?/u;
const NUMBER_WORD = /^(one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)$/i;

export function stepsIn(lines: string[]): ChecklistItem[] {
  return lines
    .map((line) => line.trim())
    .map((line) => ({
      text: line.replace(BULLET, ""),
      done: /^[☑✓✔✅]/u.test(line) || /x/i.test(BULLET.exec(line)?.[1] ?? ""),
    }))
    .filter(({ text }) => text !== "");
}

/** The first line holds the title and its fields, and each further line is a step of the checklist. */
export function readTask(scope: Scope, text: string): TypedTask {
  const [first = "", ...steps] = text.trim().split(/[\r\n]+/);
  const { rest, fields, followUp } = takeFields(scope, first);

  // "Two" could be an hour, but alone it is a title.
  const { title, deadline } = NUMBER_WORD.test(rest)
    ? { title: rest, deadline: null }
    : withDeadline(scope, rest);
  if (title === "") throw new UserError("That task has no title. Try “/task Export the reel due Friday”.");

  return {
    input: { title, ...fields, checklist: steps.length > 0 ? stepsIn(steps) : undefined },
    deadline,
    followUp,
  };
}

export { taskTextIn } from "../../language/index.ts";
