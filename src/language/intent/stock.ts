// The reader of what is said about a repeat's stock. It decides which item is meant.
import { phrase } from "../../base/text/t.ts";
import { repeats } from "../../time/occurrences.ts";
import { readDone, readSecondThought, readStock } from "../index.ts";
import type { NamedItem } from "../intent.ts";
import type { Reader } from "./situation.ts";

const canHaveStock = ({ kind, timing }: NamedItem): boolean =>
  kind === "task" && timing !== undefined && repeats(timing);

export const stock: Reader = (
  text,
  { file, replied, hasModel, reminders, itemsNamed, inMind, withStock, justRung },
) => {
  const said = file ? null : readStock(text);
  if (!said || (said.name && said.change?.warnAt === undefined && reminders().length > 0)) return null;

  const { change, name, unit, noun, isCount } = said;
  const done = isCount && name ? readDone(name) : null;
  const rung = done ? (replied?.rings ?? justRung(true)).filter(({ title }) => done.fits(title)) : [];

  // "Done, 29 left" counts what is there after this dose, so Done comes first.
  if (rung[0] && !rung[1]) {
    const item = { kind: "task", id: rung[0].taskId } as const;
    const finish = rung[0].state === "closed" ? [] : [{ item, edit: { kind: "finish" } } as const];

    return { kind: "edit", edits: [...finish, { item, edit: { kind: "stock", ...change } }] };
  }

  const counted = withStock(unit);
  const isCounted = ({ id }: NamedItem): boolean => counted.some((item) => item.id === id);
  const named = (words = ""): NamedItem[] => itemsNamed(words).fitting.filter(canHaveStock);
  const shown = inMind().isSure ? inMind().items.filter(canHaveStock) : [];

  // "Bought 2 tins" and "stop counting calories" are about a stock only if there is one.
  const ways = name
    ? [named(`${name} ${unit ?? ""}`), named(name)]
    : [replied || change ? shown : [], named(unit).filter(isCounted), named(unit), counted];
  const items =
    ways
      .map((some) => (isCount || (replied && change && some === shown) ? some : some.filter(isCounted)))
      .find((some) => some.length > 0) ?? [];
  const [only, other] = items;
  if (!change) return only ? { kind: "command", name: "log", text: other ? "" : only.name } : null;

  const edit = { kind: "stock", ...change } as const;
  // A new count for the one item that has a stock may as well be the first for another.
  if (only && !other && (items !== counted || change.warnAt !== undefined))
    return { kind: "edit", edits: [{ item: only, edit }] };
  if (only) return { kind: "whichItem", edit, items };

  if (replied && noun && shown[0] && !shown[1])
    return { kind: "edit", edits: [{ item: shown[0], edit: { ...edit, unit: noun } }] };

  const reason = phrase(
    "Which repeating reminder is that for? Reply to its ring or card, or name it: “insulin: 30 doses left”. Nothing was changed.",
  );
  return isCount && unit && !hasModel ? { kind: "refuse", reason } : null;
};

/** As a reply to a ring, or under a question, "30 left" must not be taken for a time. */
export const stockInReply: Reader = (text, situation) =>
  situation.replied?.item ||
  situation.replied?.rings.length ||
  situation.question?.wants === "time" ||
  readStock(text)?.change?.warnAt !== undefined
    ? stock(text, situation)
    : null;

/** "No sorry 56", under the receipt of a count or a refill, is that number and no time. */
export const stockCorrection: Reader = (text, { inView, inMind, justChanged, replied }) => {
  const words = readSecondThought(text)?.time;
  const edit = words ? inView().edit : undefined;
  if (edit?.kind !== "stock") return null;

  const [item, other] = inMind().items;
  const said = (readStock(`${words}`) ?? readStock(`${words} left`))?.change;
  const number = said?.added ?? said?.left;
  const field = readStock(`${words}`)?.isCount
    ? "left"
    : (["added", "left", "warnAt", "perDose"] as const).find((name) => edit[name] !== undefined);
  if (!item || other || number === undefined || !field) return null;

  const edits = [{ item, edit: { ...edit, added: undefined, [field]: number } }];
  if (field !== "added") return { kind: "edit", edits };

  return !replied && justChanged()
    ? { kind: "correct", edits }
    : { kind: "refuse", reason: phrase("Say how many there are now, as in “56 left”. Nothing was changed.") };
};
