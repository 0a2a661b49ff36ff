// Whom a new task is for: "Bo: fix the tap", "Bo to fix the tap", "fix the tap @bo", "fix the tap, assign to Bo".
import { Cursor, isOneOf } from "../../time/cursor.ts";
import type { Token } from "../../time/tokens.ts";
import type { Company, Who } from "../../whom.ts";
import { pieceAt } from "../time/scan.ts";
import { TITLE_OPENERS } from "../time/sentence/bare-request.ts";
import { tokenize } from "../time/tokens.ts";
import type { Addressed } from "./addressees.ts";
import { peopleAt } from "./names.ts";
import { withoutTurns } from "./turns.ts";

const ASSIGNS = "assign to|assign it to|assigned to|assignee|assignee :|assignees :|assign";
const LEANS_ON_NEXT = "to|for|with|about|from|on|of|at|and|the|call|ask|tell|email|text|ping";

/** `isClient` says which words after an @ stay a task's client. */
export function readAssignees(
  typed: string,
  company: Company,
  isClient: (name: string) => boolean,
): Addressed {
  const [line = ""] = typed.split(/[\r\n]/, 1);
  const steps = typed.slice(line.length);
  if (!company.isGroup) return { text: typed };

  const turns = withoutTurns(line, company);
  if (turns?.people) return { text: turns.text + steps, whom: { people: turns.people, turns: turns.moves } };

  const tokens = tokenize(line);
  for (const from of tokens.keys()) {
    const found = clauseAt(line, tokens, from, company);
    if (
      !found ||
      found.people.some(
        (who) => who.is === "named" && who.name.startsWith("@") && isClient(who.name.slice(1)),
      )
    )
      continue;

    const text = `${line.slice(0, tokens[from]?.start)} ${line.slice(tokens[found.to - 1]?.end)}`.trim();
    return { text: text + steps, whom: { people: found.people } };
  }

  return { text: typed };
}

function clauseAt(
  text: string,
  tokens: Token[],
  from: number,
  company: Company,
): { people: Who[]; to: number } | undefined {
  const cursor = new Cursor(tokens, from);
  const hasComma = cursor.accept(",|;") !== undefined;
  const isOrder = from > 0 && cursor.accept(ASSIGNS) !== undefined;
  const isFor = !isOrder && (hasComma || from === 0) && cursor.accept("for") !== undefined;
  const isHandle = cursor.peek()?.raw.startsWith("@") === true;
  if (!isOrder && !isFor && !isHandle && from > 0) return undefined;

  const endsField = (at: number): boolean =>
    at === tokens.length ||
    tokens[at]?.kind !== "word" ||
    isOneOf(tokens[at], "due|by") ||
    Boolean(pieceAt(tokens, at));

  for (const { people, to, isSure, isLikely } of peopleAt(text, tokens, cursor.position, company)) {
    if (isOrder && isLikely && endsField(to)) return { people, to };
    if (!isSure) continue;

    if (from === 0) {
      const after = new Cursor(tokens, to);
      const isLed =
        after.accept(":|,|to|needs to|has to|must|should|please") !== undefined ||
        (people[0]?.is === "named" && isOneOf(tokens[to], TITLE_OPENERS));
      if ((isLed || isHandle) && !after.done && !isOneOf(tokens[0], "i|we"))
        return { people, to: after.position };
    } else if (endsField(to) && (isFor || !isOneOf(tokens[from - 1], LEANS_ON_NEXT))) return { people, to };
  }

  return undefined;
}
