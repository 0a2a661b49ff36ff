// Fields as other task apps take them, with no "!" or "~": "banner @orbit 6h p1".

/** How the words beside a field are read. */
export interface Neighbours {
  isTime(words: string): boolean;
  /** Whether the text is over, or opens with another field or a time. */
  endsField(after: string): boolean;
}

const bare = (pattern: string): RegExp =>
  new RegExp(String.raw`(?<=^|[\s,;(])(?:${pattern})(?=$|[\s,;)]|\.$)`, "gi");

const PRIORITY = bare(
  "(?:p[1-4]|!![1-4]|!{2,3}|urgent|important|asap|(?:high|normal|low)(?:[ -]prio(?:rity)?)?|prio(?:rity)? (?:high|normal|low))[!:]*",
);
const LENGTH = bare(
  String.raw`(?:for )?\d+(?:[.,]\d+)? ?(?:h(?:ours?|rs?)?(?: ?\d+ ?m(?:ins?)?|\d\d)?|m(?:in(?:ute)?s?)?|d(?:ays?)?)`,
);
const MOST_TRIED = 3;
const LONGEST_TIME = 6;

/** "Mark it as urgent" and "call in 2h" need the word that follows. */
const NEEDS_NEXT_WORD =
  /(?:\b(?:a|an|the|is|are|it['’]s|as|not|very|most|something|anything|to|of|on|at|and|or|in|within|every|after|by|until|about|due|deadline|takes|estimate|est\.?|priority):?|~) $/i;
const AFTER_MARK = /(?:^|\s)[@#!~]\S+,? $/;
/** Not "24h", "3m" or "2 days", which also occur in titles. */
const PLAINLY_ESTIMATE = /^(?:1?\d(?:[.,]\d+)?h.*|\d+mins?|\d[05]m)$/i;
const CLOCK_HOUR = /^(?:1[3-9]|2[0-3])h(?:\d\d)?$/i;

/** The ways in which the last few words read as a time. */
export function timesEnding(before: string, isTime: Neighbours["isTime"]): string[] {
  const words = before.trim().split(" ").slice(-LONGEST_TIME);

  return words.map((_, from) => words.slice(from).join(" ")).filter(isTime);
}

/** Gives each such field its mark, unless the line has a marked one of that kind. */
export function withMarks(line: string, { isTime, endsField }: Neighbours): string {
  const followsField = (before: string): boolean =>
    AFTER_MARK.test(before) || timesEnding(before, isTime).length > 0;

  function priority(word: string, before: string, after: string): string | null {
    // Todoist takes "p1" anywhere, but "fix the P1 bug" and "read p1 of the brief" are titles.
    const isLabel =
      (/^p\d$/.test(word) && !/^ (?:of|to|and)\b/.test(after)) || (!before && word.endsWith(":"));
    const standsAlone = endsField(after.replace(LENGTH, "~$&"));
    const isCommonWord = /^(?:high|normal|low|asap)$/i.test(word);
    if (!isLabel && !(standsAlone && (!isCommonWord || followsField(before)))) return null;

    // As in an imported Todoist file, 3 and 4 are the ordinary levels.
    return /low/i.test(word) ? "!low" : /normal|[34]/i.test(word) ? "!normal" : "!high";
  }

  function estimate(length: string, before: string, after: string): string | null {
    // In "Friday 17h" and "in 1 day 2h" it belongs to the time.
    const isInTime = (time: string): boolean => CLOCK_HOUR.test(length) || isTime(`${time} ${length}`);
    if (timesEnding(before, isTime).some(isInTime)) return null;

    const isBeforeMark = /^\d.*(?:h|min)/i.test(length) && /^,? [@#!]\S/.test(after);
    const isEstimate = PLAINLY_ESTIMATE.test(length)
      ? AFTER_MARK.test(before) || endsField(after)
      : endsField(after) && (isBeforeMark || followsField(before));

    return isEstimate ? `~${length.replace(/^for /i, "")}` : null;
  }

  const ranked = /[!！](?:high|normal|low|urgent)/i.test(line) ? line : markLast(line, PRIORITY, priority);

  return /~ ?\d/.test(line) ? ranked : markLast(ranked, LENGTH, estimate);
}

/** Replaces the last match that `marked` accepts. */
function markLast(
  line: string,
  pattern: RegExp,
  marked: (words: string, before: string, after: string) => string | null,
): string {
  for (const { 0: words, index } of [...line.matchAll(pattern)].slice(-MOST_TRIED).reverse()) {
    const before = line.slice(0, index);
    const after = line.slice(index + words.length);
    const field = NEEDS_NEXT_WORD.test(before) ? null : marked(words, before, after);

    if (field) return before + field + after;
  }

  return line;
}
