import { phrase, t } from "../../../../base/text/t.ts";
import { folded } from "../../../../base/text/words.ts";
import type { TimeContext } from "../../../../time/context.ts";
import { repeats } from "../../../../time/occurrences.ts";
import { displayedZone } from "../../calendar/display-zones.ts";
import { namedZone } from "../../calendar/zones.ts";
import { label, tagList } from "../links.ts";
import { type Plan, paragraphs, titleOf } from "../plan.ts";
import type { Row } from "../table.ts";
import { readDue } from "./due.ts";
import type { Item } from "./outline.ts";

const LABEL = /(?<=^|\s)@([^\s@]+)/g;
const MARKDOWN_LINK = /\[([^[\]]{1,500})\]\((https?:[^\s()]{1,2000})\)/g;

/** A day of work is taken as eight hours, since the estimate is set against working hours. */
const MINUTES_IN: Record<string, number> = { "": 1, none: 1, minute: 1, hour: 60, day: 8 * 60 };

/** Without its labels, or the star that marks a task which cannot be ticked. */
export function wordsOf({ row }: Item): string {
  const content = row.cell("content");

  return (
    titleOf(content.replace(/^\* /, "").replace(LABEL, "").replace(MARKDOWN_LINK, "$1 $2")) ||
    titleOf(content)
  );
}

export function labelsOf({ row }: Item): string[] {
  return [...row.cell("content").matchAll(LABEL)].map(([, name = ""]) => name);
}

export function taskOf(item: Item, context: TimeContext): Omit<Plan, "list" | "id"> {
  const { row, parent, section, comments } = item;
  const { notes, ...time } = timeOf(row, context);
  const title = wordsOf(item);

  const level = numberIn(row.cell("priority").replace(/^p/i, "") || "4");
  const minutes = Math.round(numberIn(row.cell("duration") || "0") * minutesIn(row.cell("durationunit")));
  const remarks = [...time.remarks];
  if (![1, 2, 3, 4].includes(level))
    remarks.push(
      phrase("I can't read the priority “{text}”, so it has none", { text: label(row.cell("priority")) }),
    );
  if (Number.isNaN(minutes))
    remarks.push(
      phrase("I can't read the duration “{text}”, so it has none", { text: label(row.cell("duration")) }),
    );

  const assignee = row.cell("responsible").replace(/ ?\(\d+\)$/, "");

  return {
    ...time,
    kind: "task",
    title,
    ending: null,
    remarks,
    // In the file 1 is the highest, and 4 is what a task has when none was chosen.
    priority: level === 1 || level === 2 ? "high" : "normal",
    tags: tagList([...labelsOf(item), section]),
    estimateMinutes: minutes > 0 && Number.isSafeInteger(minutes) ? minutes : null,
    checklist: [],
    details: paragraphs(
      title.endsWith("…") && row.cell("content"),
      row.cell("description"),
      ...comments,
      parent && t("Part of: {parent}", { parent: wordsOf(parent) }),
      assignee && t("Assigned to {assignee}", { assignee }),
      ...notes,
    ),
  };
}

/** A spreadsheet may group the digits, or add decimals. */
export function numberIn(cell: string): number {
  return Number(
    folded(cell)
      .replace(/(?<=\d)[,.' ](?=\d{3}\b)/g, "")
      .replace(",", "."),
  );
}

function minutesIn(unit: string): number {
  return MINUTES_IN[folded(unit).replace(/s$/, "")] ?? Number.NaN;
}

export function zoneIn(row: Row, { now }: TimeContext): string | null {
  const name = row.cell("timezone");

  return name === "" ? null : (namedZone(name) ?? displayedZone(name, now));
}

type Time = Pick<Plan, "timing" | "timezone" | "timeSource" | "remarks"> & { notes: string[] };

/** DATE is when to work on it, and DEADLINE when it must be done. A task here has one, so the other is noted. */
function timeOf(row: Row, context: TimeContext): Time {
  const zone = zoneIn(row, context);
  const dates = ["date", "deadline"]
    .map((name) => ({ name, written: row.cell(name) }))
    .filter(({ written }) => written !== "" && !/^no (?:due )?date$/i.test(written))
    .map((date) => ({ ...date, due: readDue(date.written, zone, context) }));

  const chosen = dates.find(({ due }) => due && repeats(due.timing)) ?? dates.filter(({ due }) => due).at(-1);
  const unread = dates.filter(({ due }) => !due).map(({ written }) => label(written));

  return {
    timing: chosen?.due?.timing ?? { kind: "none" },
    timezone: chosen?.due?.timezone ?? null,
    timeSource: dates.map(({ written }) => written).join("\n"),
    notes: dates
      .filter((date) => date !== chosen)
      .map(({ name, written }) =>
        name === "date"
          ? t("Date in Todoist: {written}", { written })
          : t("Deadline in Todoist: {written}", { written }),
      ),
    remarks: [
      ...unread.map((words) =>
        phrase("I can't read the date “{words}”, so it is kept in the details", { words }),
      ),
      ...(chosen?.due?.remark ? [chosen.due.remark] : []),
    ],
  };
}
