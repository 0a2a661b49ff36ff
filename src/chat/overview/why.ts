import { and, desc, isNotNull } from "drizzle-orm";
import { type Message, message } from "../../base/text/message.ts";
import { bold, dotted, lines, paragraphs, type Rich, rich } from "../../base/text/rich.ts";
import { t, word } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { isTask, type Run, tasks } from "../../db/tables.ts";
import { nextLabel, pauseLine } from "../../engine/cards/timing.ts";
import { whyUnavailable } from "../../engine/plugins/settings.ts";
import { causeOf, explainRun } from "../../engine/runs/explain.ts";
import { type Scope, timeContext } from "../../engine/scope.ts";
import { nameOf, type Timed } from "../../engine/timers/timed.ts";
import {
  crossingLines,
  crossingMark,
  outcomeLines,
  watchLine,
} from "../../features/agreements/cards/lines.ts";
import { describeTrigger } from "../../features/rules/describe.ts";
import { formatDue, wantsNotices } from "../../features/tasks/deadlines.ts";
import { formatInstant } from "../../language/format.ts";
import { recentOccurrences } from "./recent-runs.ts";
import { eventEntries } from "./why-events.ts";
import { holidayEntries } from "./why-holidays.ts";
import { noticeEntries } from "./why-notices.ts";

/** `words` may name the items to explain. */
export function whyCard(scope: Scope, words: string[]): Message {
  const { named, unknown, occurrences } = recentOccurrences(scope, { words });
  const context = timeContext(scope);

  const entries = occurrences.map(({ run, item }) => {
    const { mark, text } = explainRun(scope, run);
    const time = isTask(item) ? formatDue(scope, run.scheduledAt) : formatInstant(run.scheduledAt, context);

    return lines(
      rich(`${mark} `, bold(oneLine(nameOf(item), 60))),
      dotted(t("Due {time}", { time }), warningOf(scope, run) ?? causeOf(run), text),
      watchLine(scope, run),
    );
  });

  const events = eventEntries(scope, words);
  const isUnknown = unknown.length > 0 && events.length === 0;
  const holidays = holidayEntries(scope, named);
  const sent = sentEntries(scope, named);
  const taskIds = named.flatMap((item) => ("title" in item ? item.id : []));
  const notices = noticeEntries(scope, named.length > 0 ? taskIds : undefined);

  return message(
    paragraphs(
      pauseLine(scope),
      isUnknown &&
        t("Nothing here is called “{words}”. /schedules and /reminders list what is set.", {
          words: oneLine(unknown.join(" "), 60),
        }),
      named.length > 0 &&
        lines(
          ...named.map((item) => lines(standing(scope, item), "title" in item && crossingLines(scope, item))),
        ),
      ...events,
      unknown.length > 0 && entries.length > 0 && t("Here is what came due lately:"),
      events.length + holidays.length + sent.length + entries.length + notices.length === 0 &&
        t("Nothing has come due yet. /week shows what is coming."),
      ...holidays,
      ...entries,
      ...sent,
      ...notices,
    ),
  );
}

/** A reminder for someone else has no runs here. With no item named, those that came due last are shown. */
function sentEntries(scope: Scope, named: Timed[]): Rich[] {
  const isSent = and(isNotNull(tasks.linkKey), isNotNull(tasks.sentTo), isNotNull(tasks.firedThrough));
  const items =
    named.length > 0
      ? named
      : scope.rows(tasks).all(isSent, { orderBy: [desc(tasks.firedThrough)], limit: 3 });

  return items.flatMap((item) => {
    if (!("title" in item) || !item.sentTo || item.firedThrough === null) return [];

    const outcomes = outcomeLines(scope, item);
    const heading = dotted(rich("📨 ", bold(oneLine(item.title, 60))), crossingMark(scope, item));

    return lines(heading, ...(outcomes.length > 0 ? outcomes : [t("It came due, and was not delivered.")]));
  });
}

function warningOf(scope: Scope, { aheadOf }: Run): string | null {
  return aheadOf === null
    ? null
    : t("warning for {time}", { time: formatInstant(aheadOf, timeContext(scope)) });
}

/** Says why an item has had no occurrence, or when it has the next. */
function standing(scope: Scope, item: Timed): Rich {
  const name = bold(oneLine(nameOf(item), 60));

  if (item.deletedAt !== null) {
    const time = formatInstant(item.deletedAt, timeContext(scope));
    return t.rich("{name} was deleted {time}.", { name, time });
  }
  if (!item.enabled) return t.rich("{name} is switched off, so nothing comes due.", { name });
  if ("trigger" in item && item.trigger !== "cron")
    return t.rich("{name} runs when {trigger}.", { name, trigger: describeTrigger(item.trigger) });

  const reason = "jobType" in item && whyUnavailable(scope, item.jobType);
  if (reason) return t.rich("{name} is skipped for now: {reason}.", { name, reason: word(reason) });

  if (!isTask(item)) {
    const next = nextLabel(scope, item);

    return next
      ? t.rich("{name} is next due {next}.", { name, next })
      : t.rich("{name} is not due again.", { name });
  }

  const isMuted = !wantsNotices(item);
  if (item.status === "done") return t.rich("{name} is done.", { name });
  if (item.dueAt === null)
    return t.rich("{name} has no deadline{isMuted, select, true {, and its reminders are off} other {}}.", {
      name,
      isMuted,
    });

  return t.rich(
    "{name} has its deadline {due}{isMuted, select, true {, and its reminders are off} other {}}.",
    { name, due: formatDue(scope, item.dueAt), isMuted },
  );
}
