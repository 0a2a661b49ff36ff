// What a watch waits for: "drops below 50", "no longer says sold out".

import type { Condition } from "../../watch.ts";
import { priceAt } from "../phrases/price.ts";

const PAGE =
  "(?:(?:the|this|that) )?(?:(?:web ?)?(?:page|site)|link|text|content|it|this|that|anything|something)";
const BECOMES =
  "(?:(?:is|has|are|['’]s) )?(?:(?:ever|first) )?(?:drops?|dropped|falls?|fallen|go(?:es|ne)?|gets?|dips?|sinks?|comes?|costs?|rises?|risen|climbs?|jumps?|is|are)";
const LESS = "below|under|beneath|less than|lower than|cheaper than|fewer than|<";
const MORE = "above|over|more than|higher than|greater than|past|exceeds?|passes|>";
const SAYS = "say|show|contain|mention|include|list|read|display|have";
const SAYING = "saying|showing|containing|mentioning|listing";
const WORDS = "(?:the (?:words?|text|phrase) )?(?<words>.+?)";

const pattern = (source: string): RegExp => new RegExp(`^(?:${source})$`, "iu");

// The thing that has the number may go by any name: "the price of the blue one".
const THING = "(?:[\\p{L}\\d'’ -]{1,60}? ?)??";
const SIDE = pattern(
  `${THING}(?:${BECOMES} )?(?:back )?(?:down |up )?(?:to )?(?<![\\p{L}])(?:(?<less>${LESS})|${MORE}) ?(?<number>.+?)(?: again)?`,
);
const UP_TO = pattern(
  `${THING}(?:(?<less>(?:drops?|falls?|dips?|sinks?|(?:goes|comes|gets|is) down)(?: down)? to)|(?:rises?|climbs?|(?:goes|is) up) to) (?<number>.+?)(?: or (?:less|lower|below|under|more|higher|above|over))?`,
);
const OR_BEYOND = pattern(
  `${THING}(?:${BECOMES}|hits|reaches) (?<number>.+?) or (?:(?<less>less|lower|below|under|cheaper)|more|higher|above|over)`,
);
const NO_SIDE = pattern(`${THING}(?:hits|reaches) (?<number>.+)`);

const AVAILABLE = "avail?[ai]?ble|avaliable|avalible";

const WORDED: [RegExp, (words: string) => Condition][] = [
  [
    pattern(
      `(?:${PAGE} ?)?(?:(?:has |is |gets |['’]s )?(?:been )?(?:changes?|changed|updates?|updated)(?: at all| again)?|(?:there(?: is|['’]s| are) )?(?:an? |any )?(?:changes?|updates?)|(?:there(?: is|['’]s) )?(?:something|anything) new(?: (?:appears|shows up|comes up|is (?:posted|added)))?)`,
    ),
    () => ({}),
  ],
  // Each site has its own words for these, so any change is told.
  [
    pattern(
      `(?:the )?(?:tickets?|tix|seats|slots|appointments|bookings?|registration) (?:(?:is|are|go(?:es)?|comes?|becomes?) (?:on sale|out|live|open|released|${AVAILABLE})|opens?)|(?:${PAGE} )?(?:has|have|gets) (?:tickets|seats|slots|appointments)(?: (?:${AVAILABLE}))?|(?:there(?: is|['’]?s| are) )?(?:an? |any )?new (?:job|listing|opening|offer|date|slot)s?`,
    ),
    () => ({}),
  ],
  [
    pattern(
      `(?:the |its |a |any )?price (?:changes?|moves|goes up)|(?:the )?price|(?:${PAGE} ?)?changes in price`,
    ),
    () => ({ selector: "price" }),
  ],
  [
    pattern(
      `(?:(?:the |its |a |any )?price |${PAGE} ?)?(?:(?:drops?|falls?|goes down|is reduced)(?: in price)?(?: (?:by )?(?:at least )?(?<words>\\d\\d?) ?(?:%|percent)(?: or more)?)?)|${THING}(?:(?:gets|is|['’]s) (?:any )?(?:cheaper|discounted)|(?:goes|is|['’]s) on sale)`,
    ),
    (percent) => ({ dropsBy: Number(percent) }),
  ],
  [
    pattern(`${THING}(?:is|['’]s) (?<words>\\d\\d?) ?% (?:off|cheaper)`),
    (percent) => ({ dropsBy: Number(percent) }),
  ],
  [
    pattern(
      `(?:${PAGE} ?)?(?:no longer (?:${SAYS})s|stops (?:${SAYING})|(?:doesn['’]?t|does not) (?:${SAYS})|lacks):? ${WORDS}(?: any ?more| any longer)?`,
    ),
    (lacks) => ({ lacks }),
  ],
  [
    pattern(`(?:${PAGE} ?)?(?:(?:${SAYS})s|starts (?:${SAYING})):? ${WORDS}(?: again)?`),
    (contains) => ({ contains }),
  ],
  [
    pattern(
      `${THING}(?:(?:(?:is|are|['’]s|comes?|becomes?) )?(?:back in stock|restocked|(?:in stock|${AVAILABLE}) again)|(?:is|are|['’]s|comes?) in stock|(?:is |are |['’]s )?(?:no longer|not|isn['’]?t) (?:sold out|out of stock)(?: any ?more)?|(?:a )?restocks?)|(?:${PAGE} ?)?(?:is|['’]s|becomes) (?:${AVAILABLE}|back)|(?:in )?stock`,
    ),
    () => ({ stock: "in" }),
  ],
  [
    pattern(`${THING}(?:sells? out|(?:is|are|['’]s|goes) (?:sold out|out of stock))`),
    () => ({ stock: "out" }),
  ],
  [pattern(`${WORDS} (?:disappears|is gone|goes away|is removed)`), (lacks) => ({ lacks })],
  [pattern(`${WORDS} (?:appears?|shows? up|is (?:mentioned|listed))`), (contains) => ({ contains })],
  [pattern(`(?:the (?:words?|text|phrase) (?=\\S)|(?=["“'‘]))(?<words>.+)`), (contains) => ({ contains })],
];

export function readCondition(typed: string): Condition | undefined {
  const text = typed.replace(/^its (?!price)/i, "it's ");

  // "Says over 18" is about words, so those come first.
  for (const [form, condition] of WORDED) {
    const found = form.exec(text);
    if (found) return condition((found.groups?.words ?? "").replace(/^["“„«'‘](.+)["”“»'’]$/, "$1").trim());
  }

  return (
    compared(SIDE, text, 0) ??
    compared(UP_TO, text, 0.01) ??
    compared(OR_BEYOND, text, 0.01) ??
    readLimit(NO_SIDE.exec(text)?.groups?.number ?? "")
  );
}

/** "Drops to 50" takes in 50 itself, which `slack` makes room for. */
function compared(form: RegExp, text: string, slack: number): Condition | undefined {
  const { less, number = "" } = form.exec(text)?.groups ?? {};
  const read = readLimit(number);
  if (read?.limit === undefined) return read;

  const rounded = (value: number): number => Number(value.toPrecision(15));
  return less ? { below: rounded(read.limit + slack) } : { above: rounded(read.limit - slack) };
}

/** A number and nothing else, but for its currency or unit. */
export function readLimit(text: string): Condition | undefined {
  const bare = text.replace(/^[-−]| ?(?:%|°[CF]?|percent|degrees|bucks|quid|[.,]-)$/gi, "");
  const { price, rest } = priceAt(bare.split(" "), 0) ?? {};
  if (!price || rest) return undefined;

  const { digits } = price;
  if (/^[1-9]\d{0,2}\.\d(?!00)\d\d$/.test(digits) && !/[$£]/.test(text)) return { doubtful: digits };

  const isGrouped =
    /^[1-9]\d{0,2}(?:([., '’])(?:\d{2,3}\1)*\d{3})$/.test(digits) && !/^[$£] ?\d+\.\d+$/.test(bare);
  const [, whole = digits, fraction = "0"] = (!isGrouped && /^(.*)[.,](\d+)$/.exec(digits)) || [];

  return { limit: Number(`${whole.replace(/\D/g, "") || 0}.${fraction}`) * (/^[-−]/.test(text) ? -1 : 1) };
}
