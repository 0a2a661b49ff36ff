import { listOf, type Phrase, t, word } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import type { Library, Remark } from "../../io/parsing/imports/library.ts";
import { ENDINGS, type Ending, type Plan } from "../../io/parsing/imports/plan.ts";
import { amounts } from "../amounts.ts";

type Counts = Record<Plan["kind"], number>;

export interface ImportReport {
  kind: Phrase;
  feeds: number;
  notes: number;
  plans: Counts;
  steps: number;
  overdue: number;
  /** What a newer file did to each item that was here. */
  updated: Remark[];
  alreadyHere: number;
  /** Only counted, as most of a calendar is past. */
  ended: Record<Ending, Counts>;
  leftOut: Remark[];
  toCheck: Remark[];
}

// All the lists together must fit one message.
const MOST_LISTED = 10;
const MOST_TO_CHECK = 8;
const MOST_WITH_UPDATES = 5;

export function emptyReport({ kind, leftOut, toCheck }: Library): ImportReport {
  const none = (): Counts => ({ task: 0, event: 0 });

  return {
    kind,
    feeds: 0,
    notes: 0,
    plans: none(),
    steps: 0,
    overdue: 0,
    updated: [],
    alreadyHere: 0,
    ended: { past: none(), underWay: none(), completed: none(), cancelled: none() },
    leftOut: [...leftOut],
    toCheck: [...toCheck],
  };
}

export function describeImport(report: ImportReport): string {
  const { feeds, plans, overdue, updated, alreadyHere, leftOut, toCheck } = report;
  const commands = [...(plans.event > 0 ? ["/reminders"] : []), ...(plans.task > 0 ? ["/tasks"] : [])];
  const ended = (Object.keys(ENDINGS) as Ending[]).filter((ending) => amounts(report.ended[ending]));
  const missing = Object.values(report.ended).reduce(
    (sum, { task, event }) => sum + task + event,
    leftOut.length,
  );
  const most = updated.length > 0 ? MOST_WITH_UPDATES : undefined;

  return [
    headline(report),
    overdue > 0 && t("Overdue: {overdue}.", { overdue }),
    updated.length > 0 && t("Updated: {count}.", { count: updated.length }),
    alreadyHere > 0 && t("Already here: {alreadyHere}.", { alreadyHere }),
    feeds > 0 && t("You get what they post from now on. /feeds shows how each is doing."),
    commands.length > 0 && t("See {commands}.", { commands: listOf(commands) }),
    updated.length > 0 && t("What changed:"),
    ...listed(updated, MOST_WITH_UPDATES),
    toCheck.length > 0 && t("To check: {count}", { count: toCheck.length }),
    ...listed(toCheck, most ?? MOST_TO_CHECK),
    missing > 0 && t("Left out: {missing}", { missing }),
    ...ended.map((ending) => `• ${amounts(report.ended[ending])}: ${word(ENDINGS[ending])}`),
    ...listed(leftOut, most ?? MOST_LISTED),
  ]
    .filter(Boolean)
    .join("\n");
}

function headline({ kind, feeds, notes, plans, steps }: ImportReport): string {
  const added = amounts({ feed: feeds, note: notes, reminder: plans.event, task: plans.task });
  if (!added) return t("{kind}: added nothing.", { kind });

  return steps > 0
    ? t(
        "{kind}: added {added}, with {steps, plural, one {# checklist step} other {{steps} checklist steps}}.",
        { kind, added, steps },
      )
    : t("{kind}: added {added}.", { kind, added });
}

function listed(remarks: Remark[], most: number): string[] {
  const rest = remarks.slice(most);
  const reasons = oneLine([...new Set(rest.map(({ why }) => word(why)))].join("; "), 250);

  return [
    ...remarks
      .slice(0, most)
      .map(({ what, why }) => `• ${oneLine(word(what), 50)}: ${oneLine(word(why), 120)}`),
    ...(rest.length > 0 ? [t("…and {count} more: {reasons}", { count: rest.length, reasons })] : []),
  ];
}
