// Readers of sentences about who in a group has what.
import { phrase } from "../../base/text/t.ts";
import {
  absenteeIn,
  forgottenNameIn,
  ownPlaceIn,
  peopleIn,
  readAgendaOf,
  readAssignings,
  readPause,
  titlesListedIn,
  whoseIn,
} from "../index.ts";
import type { IntentOf } from "../intent.ts";
import type { Reader, Situation } from "./situation.ts";

/** "Give the keys to Ana" may be something to do, so it is a change only if its words name an item. */
export function assigningIn(
  text: string,
  { company, itemsNamed, inMind }: Pick<Situation, "company" | "itemsNamed" | "inMind">,
  cued = false,
): IntentOf<"edit" | "whichItem"> | null {
  for (const { words, edit } of company.isGroup ? readAssignings(text, company, cued) : []) {
    const found = words ? { items: itemsNamed(words).fitting, isSure: true } : inMind();
    const items = found.items.filter(({ kind }) => kind === "task");
    const [item, other] = items;

    if (item)
      return other || !found.isSure
        ? { kind: "whichItem", edit, items }
        : { kind: "edit", edits: [{ item, edit }] };

    const each = words ? titlesListedIn(words).map((name) => itemsNamed(name).fitting) : [];
    if (each.length > 1 && each.every(({ length }) => length === 1))
      return { kind: "edit", edits: each.flat().map((one) => ({ item: one, edit })) };
  }

  return null;
}

export const assigning: Reader = (text, situation) => {
  const isOtherwise = situation.question?.wants === "text" || situation.file;
  const intent = isOtherwise ? null : assigningIn(text, situation);
  const { reading } = (intent && situation.reminders()[0]) ?? {};

  // With a time of its own, it asks for something new.
  return reading?.kind === "understood" || reading?.kind === "question" ? null : intent;
};

export const answerWithPerson: Reader = (text, { question, company }) => {
  const named = question?.wants === "person" ? peopleIn(text, company) : undefined;

  return question?.wants === "person" && named?.isLikely
    ? { kind: "answerWho", questionId: question.id, people: named.people }
    : null;
};

export const aboutPerson: Reader = (text, { company, itemsNamed, replied, titleSentTo }) => {
  const asked = readAgendaOf(text, company);
  if (!company.isGroup)
    return asked?.who.is === "named" && titleSentTo(asked.who.name, "")
      ? { kind: "caring", wish: "agenda", name: asked.who.name, days: asked.agenda.days }
      : null;

  if (asked) return { kind: "agendaOf", ...asked };

  const whose = whoseIn(text);
  const words = whose?.words || (whose?.isAboutTurns ? "" : (replied?.item?.name ?? ""));

  return whose && (whose.isAboutTurns || itemsNamed(words).fitting.length > 0)
    ? { kind: "whose", words }
    : null;
};

export const absentee: Reader = (text, { company, context }) => {
  const said = company.isGroup ? absenteeIn(text, company) : undefined;
  const reading = said && readPause(said.words, context);
  if (!said || !reading) return null;

  return reading.kind === "understood" && reading.timing.kind === "once" && (reading.from ?? 0) <= context.now
    ? { kind: "absent", who: said.who, until: reading.timing.at }
    : {
        kind: "refuse",
        reason: phrase("Say it once they have left, with the last day: “Cy is away until Sunday”."),
      };
};

export const ownPlace: Reader = (text, { company }) => {
  const place = company.isGroup && ownPlaceIn(text);

  return place ? { kind: "ownPlace", place } : null;
};

export const forgetName: Reader = (text) => {
  const name = forgottenNameIn(text);

  return name ? { kind: "forgetName", name } : null;
};
