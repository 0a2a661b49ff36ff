import { inEnglish, word } from "../../../base/text/t.ts";
import { wordsOf } from "../../../base/text/tags.ts";
import { clipBytes } from "../../../base/text/words.ts";
import type { FeedRow, Note, Rule, Schedule, Task } from "../../../db/tables.ts";
import { withoutSecrets } from "../../../engine/events/webhooks.ts";
import { type Scope, timeContext, zoneOf } from "../../../engine/scope.ts";
import { nextTimes } from "../../../engine/timers/forecast.ts";
import type { Timed } from "../../../engine/timers/timed.ts";
import { feedName } from "../../../features/feeds/check.ts";
import { TASK_FIELDS } from "../../../features/tasks/fields.ts";
import { siteOf } from "../../../io/net/links.ts";
import { describeTiming } from "../../../language/index.ts";
import { WATCH } from "../../../language/watch.ts";
import { localDate, localDateTime } from "../../../time/local.ts";
import { repeats } from "../../../time/occurrences.ts";
import { isWholeDay } from "../../../time/whole-day.ts";

type View = Record<string, unknown>;

export const MODEL_FIELDS = TASK_FIELDS.filter(({ isKeptFromModel }) => !isKeptFromModel);

function timedView(scope: Scope, item: Timed): View {
  const context = { ...timeContext(scope, item), clock: undefined };
  const [next] = nextTimes(scope, item, 1);

  return {
    when: inEnglish(() => describeTiming(item.timing, context)),
    next: next && localDateTime(next, context.zone),
    timezone: item.timezone ?? undefined,
    enabled: item.enabled,
  };
}

export function scheduleView(scope: Scope, schedule: Schedule): View {
  const { id, jobType, config } = schedule;
  const name = isOwnText(schedule) ? schedule.name : undefined;

  return { id, name, jobType, config, ...timedView(scope, schedule) };
}

/** A reminder about a message may have that message for a title, and anyone may have written it. */
const isNamedByMessage = ({ attachment, title }: Task): boolean =>
  attachment?.text.startsWith(title.slice(0, 20)) ?? false;

/** Whether the user wrote its title. A watch is named after its page. */
export const isOwnText = (item: Task | Schedule): boolean =>
  "title" in item ? !hasOutsideText(item) && !isNamedByMessage(item) : item.jobType !== WATCH;

export function reminderView(scope: Scope, task: Task): View {
  const { id, priority, status } = task;
  const title = isNamedByMessage(task)
    ? "(an attached message)"
    : task.sentBy
      ? "(set by another person)"
      : task.follows
        ? "(for an event in a calendar)"
        : task.title;

  return { id, title: clipBytes(title, 120), priority, status, ...timedView(scope, task) };
}

/** A file's author wrote an imported task, another person wrote one that they sent, and a rule or a calendar may have named one. */
export function hasOutsideText({ importKey, source, sentBy, follows }: Task): boolean {
  return follows !== null || importKey !== null || source === "rule" || sentBy !== null;
}

export function taskView(scope: Scope, task: Task): View {
  const { id, priority, status, timing, dueAt, checklist, followUpAt } = task;
  const zone = zoneOf(scope, task);
  const filled = MODEL_FIELDS.filter(({ name }) => String(task[name] ?? "") !== "");

  return {
    id,
    title: clipBytes(task.title, 120),
    due: dueAt === null ? undefined : (isWholeDay(dueAt, zone) ? localDate : localDateTime)(dueAt, zone),
    repeat: repeats(timing) ? inEnglish(() => describeTiming(timing, timeContext(scope, task))) : undefined,
    priority,
    status,
    ...Object.fromEntries(filled.map(({ name }) => [name, task[name]])),
    followUp: followUpAt === null ? undefined : localDateTime(followUpAt, zoneOf(scope)),
    steps: checklist.length > 0 ? checklist.map(({ text }) => text) : undefined,
    ticked: checklist.some(({ done }) => done)
      ? checklist.flatMap(({ text, done }) => (done ? text : []))
      : undefined,
  };
}

export function ruleView(scope: Scope, rule: Rule): View {
  const { id, name, trigger, condition, enabled } = rule;
  const action = withoutSecrets(rule.action);
  if (rule.monitor) return { id, name, builtIn: true, enabled };

  return { id, name, trigger, condition, action, enabled, ...(trigger === "cron" && timedView(scope, rule)) };
}

export function noteView(scope: Scope, note: Note, bytes: number, query = ""): View {
  const { id, kind, tags, origin, content } = note;

  return {
    id,
    kind,
    text: clipBytes(wordsOf(note), content ? bytes / 2 : bytes),
    excerpt: content ? clipBytes(passageAbout(content, query), bytes / 2) : undefined,
    tags,
    saved: localDate(note.createdAt, zoneOf(scope)),
    from: origin ?? undefined,
  };
}

function passageAbout(content: string, query: string): string {
  const text = content.toLowerCase();
  const [longest = ""] = query
    .toLowerCase()
    .split(/\s+/)
    .filter((word) => text.includes(word))
    .sort((one, other) => other.length - one.length);

  return content
    .slice(Math.max(0, text.indexOf(longest) - 60))
    .slice(0, 1000)
    .toWellFormed();
}

export function feedView(feed: FeedRow): View {
  const { id, enabled, include, exclude, waitsForDigest } = feed;
  const error = inEnglish(() => (feed.error ? word(feed.error) : undefined));
  const name = feedName(feed);

  return { id, name, site: siteOf(feed.url), enabled, include, exclude, waitsForDigest, error };
}
