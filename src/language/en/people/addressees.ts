// Whom a request is for: "remind Bo at 2pm to…", "…, Ana and Bo take turns". In "remind me to call Bo", it is not Bo.
import { Cursor, isOneOf } from "../../time/cursor.ts";
import type { Token } from "../../time/tokens.ts";
import type { Company, Whom } from "../../whom.ts";
import { namesOccasion } from "../phrases/occasions.ts";
import { pieceAt, runAt } from "../time/scan.ts";
import { TITLE_OPENERS } from "../time/sentence/bare-request.ts";
import { tokenize } from "../time/tokens.ts";
import { CONNECTORS, type Named, peopleAt } from "./names.ts";
import { withoutTurns } from "./turns.ts";

export interface Addressed {
  /** The same request as the sender would make it for themselves. */
  text: string;
  whom?: Whom | undefined;
}

const OWN_VERBS = "remind|nag|wake|ping|nudge|alert|notify|buzz|poke|bug|pester|let|reminding|nagging";
const BEFORE_VERB = ",|.|!|;|:|-|please|pls|plz|you|u|also|and|just|hey|hi|ok|okay|so|kindly";
const STATES = "is|has|was|will|arrives|leaves|lands|comes|starts|finishes|gets|goes|needs";

/** With `cued`, the text came after /remind, and may begin with the names. */
export function readAddressees(typed: string, cued: boolean, company: Company): Addressed {
  const turns = company.isGroup ? withoutTurns(typed, company) : undefined;
  const text = turns?.text ?? typed;
  const tokens = tokenize(text);
  const own = (cued ? afterCommand(text, tokens, company) : undefined) ?? afterVerb(text, tokens, company);
  if (!turns) return own ?? { text };

  // "Remind Ana and Bo on Tuesdays about the bins, taking turns".
  const people = turns.people ?? own?.whom?.people;

  return people ? { text: own?.text ?? text, whom: { people, turns: turns.moves } } : { text: typed };
}

/** Whether the title or the time plainly begins here. */
const isBoundary = (tokens: Token[], at: number): boolean =>
  at === tokens.length ||
  new Cursor(tokens, at).sees(`${CONNECTORS}|please|pls`) ||
  Boolean(pieceAt(tokens, at));

function asOwn(text: string, tokens: Token[], from: number, { people, to }: Named): Addressed {
  // After a command the rest stands by itself.
  const before = from === 0 ? "" : `${text.slice(0, tokens[from]?.start)}me`;

  return { text: before + text.slice(tokens[to - 1]?.end), whom: { people } };
}

function afterVerb(text: string, tokens: Token[], company: Company): Addressed | undefined {
  const at = tokens.findIndex(
    (token, index) =>
      (isOneOf(token, OWN_VERBS) && isOneOf(tokens[index + 1], "me|us")) ||
      (isOneOf(token, company.isGroup ? "remind|nag" : "remind") && opensClause(tokens, index)),
  );
  if (at < 0) return undefined;

  const ways = peopleAt(text, tokens, at + 1, company);
  const named =
    ways.find(({ to, isLikely }) => isLikely && isBoundary(tokens, to)) ??
    ways.find(({ isSure }) => isSure) ??
    ways.find(({ to, isLikely, people }) =>
      isOneOf(tokens[at], "remind") && people[0]?.is === "named"
        ? isLikely || new Cursor(tokens, endOfTime(tokens, to)).sees(CONNECTORS)
        : false,
    );

  return named && asOwn(text, tokens, at + 1, named);
}

const endOfTime = (tokens: Token[], from: number): number => runAt(tokens, from).at(-1)?.to ?? from;

/** At the start, after an opening time, or after a comma or a polite word. "I must remind Bo" orders nothing. */
function opensClause(tokens: Token[], at: number): boolean {
  const isAsked = !isOneOf(tokens[at - 1], "you|u") || isOneOf(tokens[at - 2], "can|could|would|will");

  return at === 0 || (isOneOf(tokens[at - 1], BEFORE_VERB) && isAsked) || endOfTime(tokens, 0) === at;
}

/** "/remind Dentist at 2pm" names nobody, so a stranger's name counts only before "to" and something to do. */
function afterCommand(text: string, tokens: Token[], company: Company): Addressed | undefined {
  if (isOneOf(tokens[0], "i|we")) return undefined;

  const ways = peopleAt(text, tokens, 0, company);
  const leadsToDeed = (from: number): boolean => {
    const at = endOfTime(tokens, from);

    return isOneOf(tokens[at], "to") && /^\p{Ll}/u.test(tokens[at + 1]?.raw ?? "");
  };
  const isAbout = (to: number): boolean =>
    isOneOf(tokens[to], STATES) || namesOccasion(tokens[to]?.raw ?? "");

  const named = ways.find(({ to, isSure, isLikely, people }) => {
    if (isSure) return !isAbout(to);

    const hasHandle = people.some((who) => who.is === "named" && who.name.startsWith("@"));
    const mayBeName = company.isGroup && isLikely && !isOneOf(tokens[0], TITLE_OPENERS);

    return (
      mayBeName && (leadsToDeed(to) || (isBoundary(tokens, to) && (hasHandle || people[0]?.is === "me")))
    );
  });
  // "/remind May 3 pay rent" is a date, though May is in the group.
  const isTime = named && !isBoundary(tokens, named.to) && (pieceAt(tokens, 0)?.to ?? 0) > named.to;

  return named && !isTime ? asOwn(text, tokens, 0, named) : undefined;
}
