import { UserError } from "../errors.ts";
import { tagsIn } from "../notes/content.ts";
import { readRequest, readTime } from "../time/grammar/index.ts";
import type { TimeReading } from "../time/reading.ts";
import { readingContext, type Scope } from "../workspaces/scope.ts";
import { deadlineContext } from "./deadlines.ts";
import type { TaskInput } from "./operations.ts";
import type { ChecklistItem } from "./shapes.ts";
import { estimateIn } from "./typed-fields.ts";

export interface TypedTask {
  input: TaskInput;
  /** Null when the text names none. */
  deadline: TimeReading | null;
  followUp: TimeReading | null;
}

const BULLET = /^(?:[-*•–—☐☑✓✅]️?|\d{1,2}[.)])?\s*(?:\[([ xX]?)\]\s*)?/u;
const CUE =
  /^(?:please )?(?:(?:add|create|new)(?: an?)?(?: new)? (?:task|to-?do)\b(?:\s*[:–—-]|\s+to\b)?|(?:task|to-?do)\s*:)\s*/i;

// A field runs to the next comma, mark or field.
const END = String.raw`(?=\s*(?:[,;]|$)|\s+(?:[!#@~]\S|(?:due|waiting (?:for|on)|follow[ -]?up|estimate|client:|project:)\s))`;
const field = (opening: string): RegExp => new RegExp(`${opening}(.+?)${END}`, "iu");

const PRIORITY = /(?<=^|\s)!(high|normal|low)\b/i;
const MENTION = /(?<=^|\s)@([\p{L}\p{N}][\p{L}\p{M}\p{N}_&-]*)/u;
const CLIENT = field(
  String.raw`(?:(?<=[,;])\s*(?:for )?(?:client|project):?|\bfor (?:client|project)|\b(?:client|project):)\s+`,
);
const WAITING = field(String.raw`(?<=\S)\s+waiting (?:for|on):?\s+`);
const FOLLOW_UP = field(String.raw`(?<=\S)\s+follow[ -]?up:?\s+`);
const ESTIMATE = field(String.raw`(?:(?<=\s)~\s*|\b(?:estimate|est\.?|takes):?\s+|(?<=[,;])\s*(?=\d))`);
const SHORT_ESTIMATE = /(?<=\s)~(\S+(?: (?:h|hours?|hrs?|min|mins|minutes?|days?)\b)?)/i;

/** What "task: …" or "add a task to …" asks for. */
export function taskTextIn(text: string): string | null {
  return CUE.test(text) ? text.replace(CUE, "") : null;
}

export function stepsIn(lines: string[]): ChecklistItem[] {
  return lines
    .map((line) => line.trim())
    .map((line) => ({
      text: line.replace(BULLET, ""),
      done: /^[☑✓✅]/u.test(line) || /x/i.test(BULLET.exec(line)?.[1] ?? ""),
    }))
    .filter(({ text }) => text !== "");
}

/** The first line holds the title and its fields, and each further line is a step of the checklist. */
export function readTask(scope: Scope, text: string): TypedTask {
  const [first = "", ...steps] = text.trim().split(/[\r\n]+/);
  let rest = first.replace(/\s+/g, " ");

  /** Takes a field out of the line if `read` accepts its value. Otherwise its words stay in the title. */
  const take = <Value>(pattern: RegExp, read: (value: string) => Value | null): Value | undefined => {
    for (const match of rest.matchAll(new RegExp(pattern, `${pattern.flags}g`))) {
      const value = read(match[1]?.trim() ?? "");
      if (value === null) continue;

      rest = `${rest.slice(0, match.index)} ${rest.slice(match.index + match[0].length)}`;
      return value;
    }

    return undefined;
  };
  const readable = (reading: TimeReading): TimeReading | null =>
    reading.kind === "unclear" ? null : reading;
  const minutes = (value: string): number | null => estimateIn(scope, value);

  const priority = take(PRIORITY, (value) => value.toLowerCase() as TaskInput["priority"]);
  const estimateMinutes = take(ESTIMATE, minutes) ?? take(SHORT_ESTIMATE, minutes);
  const followUp = take(FOLLOW_UP, (value) => readable(readTime(value, readingContext(scope))));
  const waitingFor = take(WAITING, String);
  const client = take(CLIENT, String) ?? take(MENTION, (value) => value.replaceAll("_", " "));

  const tags = tagsIn(rest);
  rest = rest.replace(/(?<=^|[\s,;])#[\p{L}\p{M}\p{N}_-]*\p{L}[\p{L}\p{M}\p{N}_-]*/gu, "");

  const { title, deadline } = withDeadline(scope, tidied(rest));
  if (title === "") throw new UserError("That task has no title. Try “/task Export the reel due Friday”.");

  return {
    input: {
      title,
      priority,
      client,
      estimateMinutes,
      waitingFor,
      tags: tags.length > 0 ? tags : undefined,
      checklist: steps.length > 0 ? stepsIn(steps) : undefined,
    },
    deadline,
    followUp: followUp ?? null,
  };
}

function tidied(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/(?: ?[,;])+/g, (marks) => marks.trim().charAt(0))
    .replace(/^[\s,;:]+|[\s,;:–—-]+$/g, "");
}

/** After "due", other time words belong to the title. */
function withDeadline(scope: Scope, text: string): Pick<TypedTask, "deadline"> & { title: string } {
  const context = deadlineContext(scope);

  for (const { index, 0: word } of text.matchAll(
    /\b(?:(?:is )?due|deadline)(?: date)?:?(?: (?:by|on))? /gi,
  )) {
    const after = text.slice(index + word.length);
    const whole = readTime(after, context);
    if (whole.kind !== "unclear") return { title: tidied(text.slice(0, index)), deadline: whole };

    const part = readRequest(after, context, { cued: true });
    if (part.kind === "understood" || part.kind === "question") {
      return { title: tidied(`${text.slice(0, index)} ${part.title}`), deadline: part };
    }
    // "Due diligence" is no deadline, but "due 31 Febuary" was meant as one.
    if (part.kind === "unclear" || !/^(diligence|dates?|to|process)\b/i.test(after)) {
      return {
        title: tidied(text.slice(0, index)) || text,
        deadline: { kind: "unclear", reason: `I can't read “${after}” as a deadline.` },
      };
    }
  }

  const reading = readRequest(text, context, { cued: true });
  if (reading.kind === "needsTime" || reading.kind === "notRequest") return { title: text, deadline: null };

  return { title: reading.kind === "unclear" ? text : reading.title, deadline: reading };
}
