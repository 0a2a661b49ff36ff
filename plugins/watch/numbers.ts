// Reads numbers as shops write them: 1,048.50, 1.048,50, 1 048,50, 1'048.50, 1,04,850, 49€99 and ٤٩٫٩٩.

export interface Amount {
  /** As the page has it, with its currency. */
  written: string;
  /** Two when nothing says whether "1.048" is about one or about a thousand. */
  values: number[];
  isMoney: boolean;
}

export interface Hints {
  language: string | null;
  /** A number of about the size that is expected. */
  near: number | undefined;
}

const CODES = Intl.supportedValuesOf("currency").join("|");
const CURRENCY = `[A-Z]{0,2}\\p{Sc}|[円元원]|(?<!\\p{L})(?:${CODES}|zł|Kč|Ft|kr|Kr|lei|лв|руб|грн|TL|Rs|Rp|RM|KD|Fr)\\.?(?!\\p{L})`;
const DIGITS = "\\d{1,3}(?:[ '’]\\d{3}(?!\\d))+(?:[.,]\\d+)?|\\d+(?:[.,]\\d+)*|(?<![\\p{L}\\d.])\\.\\d+";
const AMOUNT = new RegExp(
  `(?<minus>(?<![^\\s(])[-−])?(?:(?<before>${CURRENCY}) ?)?(?<digits>${DIGITS})(?<scale>[kK]\\b|万)?(?:[.,][-–—]+)?` +
    // A sign that touches the next number belongs to that one.
    `(?: ?(?<after>${CURRENCY})(?!\\d))?(?<per> ?(?:%|/ ?(?:100 ?)?(?:k?g|m?l|L|oz|lb)\\b))?`,
  "gu",
);

const THREE_DECIMALS = /^(?:BHD|JOD|KWD|KD|LYD|OMR|TND)/;
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];
const LIKE = 3;

export function amountsIn(text: string, hints: Hints): Amount[] {
  const found = [...plain(text).matchAll(AMOUNT)].flatMap(({ 0: written, groups = {} }) => {
    const { minus, before, digits = "", scale, after, per } = groups;
    const currency = before ?? after;
    const factor = (minus ? -1 : 1) * (scale === "万" ? 10_000 : scale ? 1000 : 1);
    const values = valuesOf(digits, currency, hints).map((value) => Number((value * factor).toPrecision(15)));

    return values.length > 0 ? { written, values, isMoney: currency !== undefined, per } : [];
  });

  // A discount in percent, or a price by weight, stands beside the number that is meant.
  const whole = found.filter(({ per }) => !per);
  const kept = whole.length > 0 ? whole : found;
  const money = kept.filter(({ isMoney }) => isMoney);
  const byValue = new Map((money.length > 0 ? money : kept).map((each) => [String(each.values), each]));

  return [...byValue.values()].map(({ written, values, isMoney }) => ({ written, values, isMoney }));
}

function plain(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/[^\P{Nd}0-9]/gu, (digit) => {
      const code = digit.charCodeAt(0);
      const zero = ZEROS.find((each) => code >= each && code < each + 10);

      return zero === undefined ? digit : String(code - zero);
    })
    .replaceAll("٫", ".")
    .replaceAll("٬", "'")
    .replace(/(?<![\p{Sc}\d.,])(\d{1,6})€(\d\d)(?![\d.,])/gu, "$1,$2 €");
}

function valuesOf(digits: string, currency: string | undefined, hints: Hints): number[] {
  const [, whole, mark = "", last] = /^([1-9]\d{0,2})([.,])(\d{3})$/.exec(digits) ?? [];
  if (whole) return eitherWay(Number(`${whole}.${last}`), Number(whole + last), mark, currency, hints);

  const joined = (text: string): string => text.replace(/\D/g, "");
  if (/^\d{1,3}(?:([.,])\d{2,3}(?:\1\d{2,3})*\1|[ '’](?:\d{3}[ '’])*)\d{3}$/.test(digits))
    return [Number(joined(digits))];

  // What fits neither, such as 12.03.2027, is no number.
  const [, units, , fraction = "0"] =
    /^(\d*|\d{1,3}(?:[., '’]\d{2,3})*[., '’]\d{3})(?:([.,])(\d+))?$/.exec(digits) ?? [];

  return units === undefined ? [] : [Number(`${joined(units) || 0}.${fraction}`)];
}

/** For one point or comma before three digits. Prices seldom have three decimals, but fuel does. */
function eitherWay(
  small: number,
  large: number,
  mark: string,
  currency: string | undefined,
  { language, near }: Hints,
): number[] {
  const decimalMark = language && (1.5).toLocaleString(language, { numberingSystem: "latn" })[1];

  if (THREE_DECIMALS.test(currency ?? "")) return [small];
  if (decimalMark ? decimalMark !== mark : mark === "," && /[$£¥₹₩円元원]/.test(currency ?? ""))
    return [large];

  const size = Math.abs(near ?? 0);
  const like = [small, large].find((value) => value < size * LIKE && value > size / LIKE);
  if (like !== undefined) return [like];

  // Many a page names the language of its template, and not its own, so that alone makes no price small.
  if (currency) return decimalMark ? [small, large] : [large];

  return decimalMark ? [small] : [small, large];
}
