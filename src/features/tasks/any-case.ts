import { type SQL, type SQLWrapper, sql } from "drizzle-orm";

/** SQLite folds only ASCII, so each letter becomes a class of its two cases. */
function pattern(text: string): string {
  return [...text]
    .map((letter) => {
      if (/[_ ]/.test(letter)) return "[_ ]";

      const cases = new Set([letter, letter.toLowerCase(), letter.toUpperCase()]);
      const single = [...cases].filter((form) => [...form].length === 1);

      return single.length > 1 || /[*?[]/.test(letter) ? `[${single.join("")}]` : letter;
    })
    .join("");
}

export function isInAnyCase(column: SQLWrapper, text: string): SQL {
  return sql`${column} glob ${pattern(text)}`;
}

export function hasInAnyCase(column: SQLWrapper, text: string): SQL {
  return sql`${column} glob ${`*${pattern(text)}*`}`;
}
