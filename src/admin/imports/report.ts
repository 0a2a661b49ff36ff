import { oneLine, plural } from "../../base/text/words.ts";
import type { Library } from "../../io/parsing/imports/library.ts";
import { ENDINGS, type Ending, type Plan } from "../../io/parsing/imports/plan.ts";

type Counts = Record<Plan["kind"], number>;
type Lines = Library["leftOut"];

export interface ImportReport {
  kind: string;
  feeds: number;
  notes: number;
  plans: Counts;
  steps: number;
  overdue: number;
  updated: number;
  alreadyHere: number;
  /** Only counted, as most of a calendar is past. */
  ended: Record<Ending, Counts>;
  leftOut: Lines;
  toCheck: Lines;
}

// Both lists together must fit one message.
const MOST_LISTED = 10;
const MOST_TO_CHECK = 8;

export function emptyReport({ kind, leftOut, toCheck }: Library): ImportReport {
  const none = (): Counts => ({ task: 0, event: 0 });

  return {
    kind,
    feeds: 0,
    notes: 0,
    plans: none(),
    steps: 0,
    overdue: 0,
    updated: 0,
    alreadyHere: 0,
    ended: { past: none(), completed: none(), cancelled: none() },
    leftOut: [...leftOut],
    toCheck: [...toCheck],
  };
}

export function describeImport(report: ImportReport): string {
  const { kind, feeds, notes, plans, steps, overdue, updated, alreadyHere, leftOut, toCheck } = report;
  const added = amounts({ feed: feeds, note: notes, reminder: plans.event, task: plans.task });
  const lists = [plans.event > 0 && "/reminders", plans.task > 0 && "/tasks"].filter(Boolean).join(" and ");

  const ended = (Object.keys(ENDINGS) as Ending[]).filter((ending) => amounts(report.ended[ending]));
  const missing = Object.values(report.ended).reduce(
    (sum, { task, event }) => sum + task + event,
    leftOut.length,
  );

  return [
    `${kind}: added ${added || "nothing"}${steps > 0 ? `, with ${plural(steps, "checklist step")}` : ""}.`,
    overdue > 0 && `Overdue: ${overdue}.`,
    updated > 0 && `Updated: ${updated}.`,
    alreadyHere > 0 && `Already here: ${alreadyHere}.`,
    feeds > 0 && "You get what they post from now on. /feeds shows how each is doing.",
    lists && `See ${lists}.`,
    toCheck.length > 0 && `To check: ${toCheck.length}`,
    ...listed(toCheck, MOST_TO_CHECK),
    missing > 0 && `Left out: ${missing}`,
    ...ended.map((ending) => `• ${amounts(report.ended[ending])}: ${ENDINGS[ending]}`),
    ...listed(leftOut, MOST_LISTED),
  ]
    .filter(Boolean)
    .join("\n");
}

function amounts(counts: Record<string, number>): string {
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => plural(count, noun))
    .join(" and ");
}

function listed(lines: Lines, most: number): string[] {
  const rest = lines.slice(most);
  const reasons = oneLine([...new Set(rest.map(({ why }) => why))].join("; "), 250);

  return [
    ...lines.slice(0, most).map(({ what, why }) => `• ${oneLine(what, 50)}: ${oneLine(why, 120)}`),
    ...(rest.length > 0 ? [`…and ${rest.length} more: ${reasons}`] : []),
  ];
}
