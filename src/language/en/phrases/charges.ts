import { isCount, isPriceList, readCharge, type TypedCharge } from "./charge.ts";

const BETWEEN =
  /(\s*[;\n]\s*|,? (?:and then|and also|and|plus|then|also|[&+]) |, |\. (?=spent|paid|bought))/i;
/** "€5 coffee €12 lunch" has nothing between its charges. */
const BEFORE_SIGN = /(?<=^\p{Sc}.*[^,;])(?<! (?:and|plus|then|also|[&+])) (?=\p{Sc}\d)/gmu;
const BULLET = /^[-•*] /gm;
const LONGEST = 2000;

/** The charges of a message, such as "spent 5 on coffee and 12 on lunch". Null unless every word is read. */
export function readCharges(text: string, cued: boolean): TypedCharge[] | null {
  const only = readCharge(text, cued);
  if (only) return [only];
  if (text.length > LONGEST || text.trim().endsWith("?")) return null;

  const parts = text.trim().replace(BULLET, "").replace(BEFORE_SIGN, "; ").split(BETWEEN);

  const verb = /\b(?:bought|purchased)\b/i.test(parts[0] ?? "") ? "bought" : "spent";
  const isCharge = (words: string): boolean =>
    Boolean(readCharge(words, true) ?? readCharge(`${verb} ${words}`, true));

  const isTerse = isPriceList(parts[0] ?? "", cued);

  // A part with no price, such as the "chips" of "fish and chips" or "2 drinks", goes on the one before.
  const pieces = [{ joint: "\n", words: parts[0] ?? "" }];
  for (let index = 1; index < parts.length; index += 2) {
    const [joint = "", words = ""] = parts.slice(index, index + 2);
    const last = pieces.at(-1) ?? { words: "" };

    const counts =
      isCount(words) && !isTerse && !joint.includes("\n") && isCharge(last.words + joint + words);

    if (!counts && isCharge(words) && isCharge(last.words)) pieces.push({ joint, words });
    else last.words += joint + words;
  }

  const charges: TypedCharge[] = [];

  for (const { joint, words } of pieces) {
    const isFirst = charges.length === 0;
    const charge = isFirst
      ? readCharge(words, cued)
      : (readCharge(words, isTerse || joint.includes("\n")) ?? readCharge(`${verb} ${words}`, false));
    if (!charge) return null;

    charges.push(charge);
  }

  return sharing(charges, pieces.filter(({ joint }) => joint.includes("\n")).length === 1);
}

/** A currency holds for the charges after it. So does the day of a sentence, and at its end it holds for all. */
function sharing(charges: TypedCharge[], isOneSentence: boolean): TypedCharge[] {
  return charges.map((charge, index) => {
    const soFar = charges.slice(0, index + 1);
    const day = soFar.findLast((each) => each.day)?.day ?? charges.at(-1)?.day;

    return {
      ...charge,
      currencies: soFar.findLast(({ currencies }) => currencies.length > 0)?.currencies ?? [],
      day: isOneSentence ? day : charge.day,
    };
  });
}
