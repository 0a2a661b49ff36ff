import { phrase } from "../../../base/text/t.ts";
import { type PageView, WebError } from "../../net/web.ts";
import { PARSE_LIMITS } from "../limits.ts";
import { cleanText } from "../plain-text.ts";

// One step of `$.items[0]['unit price']`, `items.*.name` or `$..price`.
const STEP = /(\.\.|\.)?(?:\[\s*(?:'([^']*)'|"([^"]*)"|(-?\d+|\*))\s*\]|([^.[\]]+))/gy;

export function viewOfJson(root: unknown, path: string | undefined): Partial<PageView> {
  const text = cleanText(linesOf(root, "").join("\n"));
  const found = path === undefined ? [] : valuesAt(root, path).slice(0, PARSE_LIMITS.scrapedRows);

  return {
    text,
    main: text,
    selected: found.map((value) => (typeof value === "number" ? value : cleanText(textOf(value)))),
  };
}

const isBranch = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/** An empty list and a null are values too, which a reader may be waiting for. */
const textOf = (value: unknown): string => linesOf(value, "").join("\n") || JSON.stringify(value);

/** A line for each value. Keys are sorted and positions left out, so that only what changed differs. */
function linesOf(value: unknown, name: string): string[] {
  if (!isBranch(value)) return [name ? `${name}: ${value}` : String(value)];
  if (Array.isArray(value)) return value.flatMap((item) => linesOf(item, name));

  return Object.keys(value)
    .sort()
    .flatMap((key) => linesOf(value[key], name ? `${name}.${key}` : key));
}

function valuesAt(root: unknown, path: string): unknown[] {
  const rest = path.replace(/^\$(?=$|[.[])/, "");
  const steps = [...rest.matchAll(STEP)];
  if (steps.map(([step]) => step).join("") !== rest)
    throw new WebError(phrase("“{path}” is not a JSON path. Write it like $.items[0].price.", { path }));

  return steps.reduce<unknown[]>(
    (values, [, dots, single, double, position, name]) =>
      (dots === ".." ? values.flatMap(withDescendants) : values).flatMap((value) =>
        childrenAt(value, single ?? double ?? position ?? name ?? ""),
      ),
    [root],
  );
}

function withDescendants(value: unknown): unknown[] {
  return isBranch(value) ? [value, ...Object.values(value).flatMap(withDescendants)] : [];
}

function childrenAt(value: unknown, key: string): unknown[] {
  if (!isBranch(value)) return [];
  if (key === "*") return Object.values(value);

  // The text names a value without its position, and that name is a path too.
  if (Array.isArray(value) && !/^(?:-?\d+|length)$/.test(key))
    return value.flatMap((item) => (isBranch(item) && Object.hasOwn(item, key) ? [item[key]] : []));

  const own = Array.isArray(value) && /^-\d+$/.test(key) ? String(value.length + Number(key)) : key;
  return Object.hasOwn(value, own) ? [value[own]] : [];
}
