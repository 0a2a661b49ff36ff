// Finds what a page sells in its structured data, which follows schema.org or Open Graph.

import { type Amount, amountsIn, type Hints } from "./numbers.ts";

export interface Product {
  name: string | undefined;
  price: Amount | undefined;
  /** Undefined when the page does not say. */
  isInStock: boolean | undefined;
}

type Thing = Record<string, unknown>;

interface Offer extends Omit<Product, "name"> {
  currency: string;
  url: string | undefined;
}

const GONE = /out.?of.?stock|sold.?out|discontinued|back.?order|^oos$/i;
const NOT_CHARGED = /Strikethrough|ListPrice|MSRP|SRP|MinimumAdvertised/i;
const DEEPEST = 5;

const thingsIn = (value: unknown): Thing[] =>
  [value].flat().filter((each): each is Thing => typeof each === "object" && each !== null);

function textIn(value: unknown): string | undefined {
  const [first] = [value].flat();

  return typeof first === "string" || typeof first === "number" ? String(first) : undefined;
}

export function productIn(data: unknown[], address: string, hints: Hints): Product | undefined {
  const things = thingsIn(data.flat()).flatMap((thing) => withParts(thing, DEEPEST));
  const byId = new Map(things.map((thing) => [thing["@id"], thing]));
  const linked = (value: unknown): Thing[] =>
    thingsIn(value).map((thing) => (thing["@id"] ? { ...byId.get(thing["@id"]), ...thing } : thing));
  const isHere = (url: string | undefined): boolean =>
    url !== undefined && placeOf(url, address) === placeOf(address, address);

  function offersOf(thing: Thing, depth: number): Offer[] {
    const inner = depth > 0 ? linked(thing.offers ?? thing.hasVariant).slice(0, 500) : [];
    const own = offerOf(thing, hints);
    if (own.price) return [own];

    const offers = inner.flatMap((each) => (--budget > 0 ? offersOf(each, depth - 1) : []));
    return offers.length > 0 || own.isInStock === undefined ? offers : [own];
  }

  // Offers may refer to each other without end.
  let budget = 2000;

  const sellers = things.filter((thing) => thing.offers ?? thing.hasVariant);
  const ranked = [...sellers.filter(({ url }) => isHere(textIn(url))), ...sellers];
  const loose = things.filter((thing) => "price" in thing || "lowPrice" in thing);
  // A page that has its own product, with no price for now, must not take the price of a related one.
  const candidates = [ranked[0] ?? loose[0], ...things.slice(-1).map(openGraph)].flatMap((thing) =>
    thing ? { name: textIn(thing.name), offers: offersOf(thing, DEEPEST) } : [],
  );
  const found =
    candidates.find(({ offers }) => offers.some(({ price }) => price)) ??
    candidates.find(({ offers }) => offers.length > 0);
  if (!found) return undefined;

  const chosen = found.offers.filter(({ url }) => isHere(url));
  return { name: found.name, ...bestOf(chosen.length > 0 ? chosen : found.offers) };
}

/** Related products and lists of others are left out. */
function withParts(thing: Thing, depth: number): Thing[] {
  const parts = depth > 0 ? thingsIn([thing["@graph"], thing.mainEntity].flat()) : [];

  return [thing, ...parts.flatMap((part) => withParts(part, depth - 1))];
}

/** With its query, which names the size or colour. */
function placeOf(url: string, base: string): string | undefined {
  const parsed = URL.parse(url, base);

  return parsed ? parsed.pathname.replace(/\/$/, "") + parsed.search : undefined;
}

function openGraph(tags: Thing): Thing {
  const first = (...names: string[]): unknown =>
    names.flatMap((name) => [tags[`product:${name}`], tags[`og:${name}`]]).find(Boolean);

  return {
    name: first("title"),
    price: first("sale_price:amount", "price:amount"),
    priceCurrency: first("price:currency"),
    availability: first("availability"),
  };
}

function offerOf(thing: Thing, hints: Hints): Offer {
  const charged = thingsIn(thing.priceSpecification)
    .filter(
      ({ priceType, validForMemberTier }) => !NOT_CHARGED.test(String(priceType)) && !validForMemberTier,
    )
    .sort((one, other) => Number("referenceQuantity" in one) - Number("referenceQuantity" in other))[0];
  const currency = textIn(thing.priceCurrency ?? charged?.priceCurrency)?.slice(0, 3) ?? "";
  const availability = textIn(thing.availability);

  return {
    price: priceOf([thing.price ?? thing.lowPrice ?? charged?.price].flat()[0], currency, hints),
    isInStock: availability ? !GONE.test(availability) : undefined,
    currency,
    url: textIn(thing.url),
  };
}

function priceOf(stated: unknown, currency: string, hints: Hints): Amount | undefined {
  // The standard asks for a decimal point, but shops also copy the price from their page.
  const text = textIn(stated)?.trim().slice(0, 100) ?? "";
  const isStandard = typeof stated === "number" || /^(?![1-9]\d{0,2}\.\d{3}$)\d+(?:\.\d+)?$/.test(text);
  const values = isStandard ? [Number(text)] : amountsIn(`${text} ${currency}`, hints)[0]?.values;
  const [value, other] = values ?? [];

  // Shops put a zero where they have no price.
  if (!values || !value || value < 0) return undefined;

  const number =
    other === undefined ? (Number.isInteger(value * 100) ? value.toFixed(2) : String(value)) : text;
  return { written: `${number} ${currency}`.trim(), values, isMoney: true };
}

/** The lowest price that can be paid now, in the first offer's currency. */
function bestOf(offers: Offer[]): Omit<Product, "name"> {
  const priced = offers.filter(({ price }) => price);
  const alike = priced.filter(({ currency }) => currency === priced[0]?.currency);
  const onSale = alike.filter(({ isInStock }) => isInStock !== false);
  const [lowest] = (onSale.length > 0 ? onSale : alike).sort(
    (one, other) => (one.price?.values[0] ?? 0) - (other.price?.values[0] ?? 0),
  );
  const stated = offers.flatMap(({ isInStock }) => isInStock ?? []);

  return { price: lowest?.price, isInStock: stated.length > 0 ? stated.includes(true) : undefined };
}
