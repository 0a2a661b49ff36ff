import { clip, t } from "../../src/plugin-api.ts";

const MOST_LINES = 8;
const LONGEST_LINE = 200;
const CONTEXT = 40;
// The time that a diff takes grows with this.
const MOST_EDITS = 200;

/** The lines that went and came, each cut down to where it differs. Lines with the same `gist` are equal. */
export async function describeChange(
  before: string,
  after: string,
  gist = (line: string): string => line,
): Promise<string[]> {
  const { diffArrays } = await import("diff");
  const [oldLines, newLines] = [byGist(before, gist), byGist(after, gist)];
  const [old, now] = [oldLines.map(([key]) => key), newLines.map(([key]) => key)];
  const [oldLine, newLine] = [new Map(oldLines), new Map(newLines)];
  const parts = diffArrays(old, now, { maxEditLength: MOST_EDITS });
  const hunks: { gone: string[]; come: string[] }[] = [];

  if (!parts) hunks.push({ gone: without(old, now), come: without(now, old) });

  for (const [index, { added, removed, value }] of parts?.entries() ?? []) {
    const next = parts?.[index + 1];

    if (removed) hunks.push({ gone: value, come: next?.added ? next.value : [] });
    else if (added && !parts?.[index - 1]?.removed) hunks.push({ gone: [], come: value });
  }

  // Old and new take turns, so that a long removal leaves room for what replaced it.
  const all = hunks.flatMap(({ gone, come }) =>
    Array.from({ length: Math.max(gone.length, come.length) }, (_, at) => [
      { sign: "−", line: oldLine.get(gone[at] ?? ""), other: newLine.get(come[at] ?? "") },
      { sign: "+", line: newLine.get(come[at] ?? ""), other: oldLine.get(gone[at] ?? "") },
    ]).flatMap((pair) => pair.filter(({ line }) => line !== undefined)),
  );
  const shown = all.slice(0, MOST_LINES).map(({ sign, line, other }) => `${sign} ${narrowed(line, other)}`);
  const count = all.length - shown.length;

  return count > 0
    ? [...shown, t("…and {count, plural, one {# more line} other {# more lines}}", { count })]
    : shown;
}

function byGist(text: string, gist: (line: string) => string): [string, string][] {
  return text
    .split("\n")
    .map((line): [string, string] => [gist(line), line])
    .filter(([key]) => key !== "");
}

function without(lines: string[], others: string[]): string[] {
  const known = new Set(others);

  return lines.filter((line) => !known.has(line));
}

function narrowed(line = "", other = ""): string {
  if (Math.max(line.length, other.length) <= LONGEST_LINE / 2) return line;

  const shortest = Math.min(line.length, other.length);
  let start = 0;
  let end = 0;
  while (start < shortest && line[start] === other[start]) start += 1;
  while (end < shortest - start && line.at(-1 - end) === other.at(-1 - end)) end += 1;

  const from = Math.max(0, start - CONTEXT);
  const rest = from > 0 ? `…${line.slice(from).replace(/^\S{0,20} |^[\udc00-\udfff]/, "")}` : line;

  return clip(rest, Math.min(LONGEST_LINE, rest.length - end + CONTEXT));
}
