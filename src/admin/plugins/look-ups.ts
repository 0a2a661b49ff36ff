// The chat's data as tools for a job's model. They share the assistant's views, and none of them can write.
import { and, gte, lt } from "drizzle-orm";
import { z } from "zod";
import { asRefusal, UserError } from "../../base/errors.ts";
import { groupBy } from "../../base/group-by.ts";
import { inEnglish, phrase, type Wording } from "../../base/text/t.ts";
import { clipBytes } from "../../base/text/words.ts";
import { readArguments } from "../../chat/assistant/arguments.ts";
import { trimmed } from "../../chat/assistant/specs.ts";
import { chargeView, subscriptionView } from "../../chat/assistant/tools/money.ts";
import { noteView, taskView } from "../../chat/assistant/tools/views.ts";
import { type EventRow, type Note, tasks, transactions } from "../../db/tables.ts";
import { parseInput } from "../../engine/operation.ts";
import { longMap, longRows, patiently } from "../../engine/patience.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { nameOf } from "../../engine/timers/timed.ts";
import { daysAhead } from "../../features/briefing/agenda.ts";
import { outcomeWords } from "../../features/briefing/cards/look-back.ts";
import { comingEntries } from "../../features/briefing/coming.ts";
import { lookBack, type Outcome, tasksIn } from "../../features/briefing/look-back.ts";
import { allOverdue } from "../../features/briefing/overdue.ts";
import { eventsIn, spanOfEvent } from "../../features/calendars/events.ts";
import { formatAmount, totalsOf } from "../../features/money/amounts.ts";
import { KEPT } from "../../features/money/operations.ts";
import { listSubscriptions } from "../../features/money/subscriptions.ts";
import { searchFor } from "../../features/notes/meaning.ts";
import { listNotes } from "../../features/notes/operations.ts";
import { readingQueue } from "../../features/notes/pages/unread.ts";
import { notesFound, searchNotes } from "../../features/notes/search.ts";
import { listTasks, taskFilter } from "../../features/tasks/list.ts";
import type { ToolSpec } from "../../io/model/model.ts";
import { instantOf, localDate, localDateTime, startOfDay } from "../../time/local.ts";
import { SECOND } from "../../time/units.ts";
import { isWholeDay } from "../../time/whole-day.ts";

interface LookUp<Input extends z.ZodObject = z.ZodObject> {
  description: string;
  input: Input;
  /** What the run's history calls it. */
  label: Wording;
  /** It is called `patiently`. */
  read(scope: Scope, args: z.output<Input>): unknown;
}

const define = <Input extends z.ZodObject>(lookUp: LookUp<Input>): LookUp<Input> => lookUp;

const MOST_READ = 60;

const days = (usual: number, most: number): z.ZodDefault<z.ZodInt> => z.int().min(1).max(most).default(usual);
const day = z.iso.date().optional().describe("YYYY-MM-DD");

/** The first that fit a small model's context. The last entry says how many did not. */
function fitting(views: unknown[], bytes: number, total = views.length): unknown[] {
  let room = bytes;
  const shown = views.filter((view) => {
    room -= Buffer.byteLength(JSON.stringify(view));
    return room >= 0;
  });

  return shown.length < total ? [...shown, `and ${total - shown.length} more`] : shown;
}

function when(scope: Scope, at: number): string {
  const zone = zoneOf(scope);
  const weekday = new Intl.DateTimeFormat("en", { weekday: "short", timeZone: zone }).format(at);

  return `${weekday} ${(isWholeDay(at, zone) ? localDate : localDateTime)(at, zone)}`;
}

function eventView(scope: Scope, event: EventRow): unknown {
  const { from, to } = spanOfEvent(event, zoneOf(scope));
  // `when` shows a day's last second as the whole day.
  const [start, end] = event.isWholeDay
    ? [startOfDay(from, zoneOf(scope), 1) - SECOND, to - SECOND]
    : [from, to];

  return {
    event: clipBytes(event.title, 120),
    from: when(scope, start),
    to: when(scope, end),
    place: event.place ? clipBytes(event.place, 80) : undefined,
  };
}

function notesView(
  scope: Scope,
  { notes, total }: { notes: Note[]; total: number },
  query?: string,
): unknown {
  const views = notes.map((note) => ({
    ...noteView(scope, note, 400, query),
    id: undefined,
    url: note.url ?? undefined,
  }));

  return { total, notes: fitting(views, 4500, total) };
}

const LOOK_UPS: Record<string, LookUp> = {
  agenda: define({
    description:
      "The events, reminders and deadlines of the coming days (1 is the rest of today), and what is overdue.",
    input: z.object({ days: days(7, 366) }),
    label: phrase("your agenda"),

    read(scope, args) {
      const late = allOverdue(scope);
      const overdue = late.slice(0, MOST_READ).map(({ id, at }) => ({
        title: clipBytes(scope.rows(tasks).get(id)?.title ?? "", 120),
        since: when(scope, at),
      }));

      const entries = comingEntries(scope, daysAhead(scope, args.days), {
        limit: MOST_READ + 1,
        isFolded: true,
      });
      const coming = longMap(scope, entries, ({ item, at, more }) =>
        "title" in item
          ? {
              at: when(scope, at),
              [item.kind]: clipBytes(nameOf(item), 120),
              client: item.client ?? undefined,
              moreTimes: more || undefined,
            }
          : undefined,
      ).filter(Boolean);

      const events = eventsIn(scope, daysAhead(scope, args.days), MOST_READ);

      return {
        overdue: fitting(overdue, 1200, late.length),
        coming: fitting(coming, 3000),
        events: fitting(
          longMap(scope, events, (event) => eventView(scope, event)),
          3000,
        ),
      };
    },
  }),

  tasks: define({
    description:
      "The open tasks by deadline, or those with that status. matching is a client, a tag or a word.",
    input: taskFilter.pick({ status: true, matching: true }),
    label: phrase("your tasks"),

    read(scope, filter) {
      const { tasks: found, total } = listTasks(scope, { ...filter, limit: MOST_READ, offset: 0 });
      const views = longMap(scope, found, (task) => ({
        ...taskView(scope, task),
        id: undefined,
        details: task.details ? clipBytes(task.details, 200) : undefined,
      }));

      return { total, tasks: fitting(views, 4500, total) };
    },
  }),

  task_history: define({
    description: "What got done and what slipped in the last days, by client.",
    input: z.object({ days: days(7, 366) }),
    label: phrase("what got done and what slipped"),

    read(scope, args) {
      const found = lookBack(scope, args.days);
      const groups = found.groups.slice(0, 20);
      const lists = groups.flatMap(({ done, slipped }) => [done, slipped]).filter(({ length }) => length > 0);

      const listed = (outcomes: Outcome[]): unknown[] => {
        const views = outcomes
          .slice(0, MOST_READ / 2)
          .map((each) =>
            [clipBytes(each.task.title, 100), outcomeWords(scope, each)].filter(Boolean).join(": "),
          );

        return fitting(views, Math.max(200, 5000 / lists.length), outcomes.length);
      };
      const byClient = longMap(scope, groups, ({ client, isReminders, done, slipped }) => ({
        client: client ?? (isReminders ? "(reminders, not tasks)" : "(no client)"),
        done: listed(done),
        slipped: listed(slipped),
      }));

      return {
        since: when(scope, found.span.from),
        tasksDone: tasksIn(found, "done"),
        tasksSlipped: tasksIn(found, "slipped"),
        byClient: fitting(byClient, 6500, found.groups.length),
      };
    },
  }),

  notes: define({
    description: "Searches the notes, saved pages and memories. With no query, the newest notes.",
    input: z.object({ query: z.string().max(200).optional() }),
    label: phrase("your notes"),

    async read(scope, { query }) {
      const page = { limit: 15, offset: 0 };
      if (!query) return notesView(scope, listNotes(scope, { shelf: "notes", ...page }));

      const { core, workspace } = scope;
      const hits = await searchNotes(core, workspace.id, await searchFor(core, workspace.id, query), page);

      return notesView(scope, notesFound(scope, hits), query);
    },
  }),

  reading_queue: define({
    description: "The unread links, best first.",
    input: z.object({ limit: readingQueue.input.shape.limit.default(12) }),
    label: phrase("your reading queue"),
    read: (scope, page) => notesView(scope, readingQueue(scope, page)),
  }),

  spending: define({
    description:
      "The money spent from one day through another, by default this month, and the paid subscriptions.",
    input: z.object({ from: day, through: day }),
    label: phrase("your spending"),

    read(scope, args) {
      const zone = zoneOf(scope);
      const today = localDate(scope.now, zone);
      const { from = `${today.slice(0, 8)}01`, through = today } = args;
      const start = (date: string, plusDays: number): number =>
        startOfDay(instantOf(`${date}T12:00`, zone), zone, plusDays);

      const inSpan = and(
        KEPT,
        gte(transactions.spentAt, start(from, 0)),
        lt(transactions.spentAt, start(through, 1)),
      );
      const charges = longRows(scope, transactions, inSpan).sort((one, other) => other.spentAt - one.spentAt);
      const merchants = [
        ...groupBy(charges, ({ merchantKey, currency }) => `${merchantKey} ${currency}`).values(),
      ]
        .map((own) => ({ own, sum: own.reduce((sum, { minorUnits }) => sum + minorUnits, 0) }))
        .sort((one, other) => other.sum - one.sum);
      const subscriptions = listSubscriptions(scope, {});

      // Models add badly, so every sum is made here.
      const byMerchant = merchants
        .slice(0, MOST_READ)
        .map(({ own }) => `${own[0]?.merchant}: ${totalsOf(own).map(formatAmount)} in ${own.length}`);
      const newest = charges.slice(0, 20).map((charge) => ({ ...chargeView(scope, charge), id: undefined }));
      const paid = subscriptions
        .slice(0, 20)
        .map((each) => ({ ...subscriptionView(scope, each), id: undefined, notifies: undefined }));

      return {
        from,
        through,
        total: totalsOf(charges).map(formatAmount),
        byMerchant: fitting(byMerchant, 1500, merchants.length),
        charges: fitting(newest, 1500, charges.length),
        subscriptions: fitting(paid, 1500, subscriptions.length),
      };
    },
  }),
};

export const LOOK_UP_SPECS: ToolSpec[] = Object.entries(LOOK_UPS).map(([name, { description, input }]) => ({
  name,
  description,
  parameters: trimmed(z.toJSONSchema(input, { io: "input" })),
}));

/** A call that is wrong gives `{ error }`, so that the model can correct it. */
export async function lookUp(
  scope: Scope,
  name: string,
  json: string,
  record: (label: Wording) => void,
): Promise<unknown> {
  try {
    const found = Object.hasOwn(LOOK_UPS, name) ? LOOK_UPS[name] : undefined;
    if (!found)
      throw new UserError(`There is no tool "${name}". You can only read, with the tools that are listed.`);

    const args = parseInput(found.input, readArguments(json || "{}", found));
    const result = await inEnglish(() => patiently(() => found.read(scope, args)));
    record(found.label);

    return result;
  } catch (error) {
    return { error: asRefusal(error).message };
  }
}
