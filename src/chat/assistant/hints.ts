// The calls that code would make for a message. A small model needs them to pick the right tool, and any model
// may know better.
import { oneLine } from "../../base/text/words.ts";
import { configFields } from "../../engine/plugins/config.ts";
import type { JobType } from "../../engine/plugins/job-type.ts";
import type { Scope } from "../../engine/scope.ts";
import { dayNamesIn } from "../../language/day-names.ts";
import { saysEvery, saysRemind, saysWorkdays } from "../../language/foreign.ts";
import { hintsAtJob, onlyAsks, topicIn, wishesFor } from "../../language/index.ts";
import { repeats } from "../../language/time/parts.ts";
import { askedChanges, EXTRAS, stepsNamed } from "./checks/asked-changes.ts";
import { clausesForNew, mayBeChange } from "./checks/check.ts";
import { figuresIn } from "./checks/figures.ts";
import { hasForeignTime } from "./checks/foreign-time.ts";
import { asksSomething, partsOf, type Said, textOf, timesIn, wordsOf } from "./checks/heard.ts";
import { type Aim, aimsOf } from "./checks/items.ts";
import { askedOf, type Occasion, occasionsIn } from "./checks/occasions.ts";
import { type Group, mainToolOf, topicOf } from "./groups.ts";
import { jobDescribed, jobNamed } from "./tools/schedule-config.ts";
import { isOwnText } from "./tools/views.ts";

const BULLET = "\n- ";
const MOST_SUGGESTED = 4;
const MOST_KEYS = 7;

const call = (tool: string, args: object): string => `${tool} ${JSON.stringify(args)}`;

export const callsSuggestedIn = (hint: string): number => hint.split(BULLET).length - 1;

export function hintFor(scope: Scope, said: Said): string {
  // A script may pass on what anyone wrote.
  const aims = aimsOf(scope, said, "task").filter(
    ({ item }) =>
      ("jobType" in item || "dueAt" in item) &&
      isOwnText(item) &&
      !("source" in item && item.source === "api"),
  );
  const calls = (said.clauses ? suggested : suggestedAbroad)(scope, said, aims).slice(0, MOST_SUGGESTED);
  const days = said.clauses
    ? []
    : dayNamesIn(said.text).map(({ word, english }) => `"${word}" may mean ${english}.`);

  const lead =
    calls.length > 1
      ? "If they fit, answer with all these tool calls at once:"
      : "If it fits, answer with this tool call:";

  return calls.length > 0 ? [[...new Set(days), lead].join(" "), ...calls].join(BULLET) : "";
}

function suggested(scope: Scope, said: Said, aims: Aim[]): string[] {
  const { text } = said;
  const topic = topicOf(said);
  const ofTopic = topic && topic !== "details" ? [mainToolOf(topic)] : [];
  if (onlyAsks(text)) return ofTopic.length > 0 ? ofTopic : lookUps(said, aims);
  if (topic === "rules") return ofTopic;

  const job = aims.some(({ isNamed }) => isNamed) ? undefined : jobDescribed(scope, said);
  if (job) return [newJob(job, askedOf(occasionsIn(said.clauses ?? [])))];

  const changes = aims.flatMap((aim) =>
    askedChanges(scope, said, aim)
      .filter(({ action }, at) => at === 0 || EXTRAS.includes(textOf(action)))
      .map(({ action, when }) => call("change_item", { action, items: [oneLine(aim.title, 60)], when })),
  );
  const [aim] = aims;
  if (aim && changes.length === 0 && !wishesFor(text, "add")) {
    const edit = editOf(said, aim, topic);
    if (edit || ofTopic.length === 0) return edit ? [edit] : [];
  }

  // "My trial ends on Friday and I don't want to be charged" has a topic's word, and only asks for a reminder.
  const figures = figuresIn(wordsOf(timesIn(said.clauses ?? [])));
  const isOnlyTimed =
    topic === "money" && figuresIn(text).length === figures.length && timesIn(said.clauses ?? []).length > 0;
  const isNew = wishesFor(text, "ring") || wishesFor(text, "task") || jobNamed(scope, text) || isOnlyTimed;
  if (changes.length === 0 && ofTopic.length > 0 && !isNew) return ofTopic;

  const added = additions(scope, said, aims, changes.length > 0);
  return [...changes, ...(topic === "feeds" && /[.]\p{L}/u.test(text) ? ofTopic : added)];
}

/** A change that code cannot read in full, but knows the tool for. */
function editOf({ text }: Said, aim: Aim, topic: Group | undefined): string | undefined {
  const { item, clauses } = aim;
  const { id } = item;
  const steps = stepsNamed(aim);

  if (wishesFor(text, "rename")) return "change_item with action rename, and the new title";
  if ("jobType" in item) {
    const isRun = wishesFor(text, "run") && !wishesFor(text, "amount") && timesIn(clauses).length === 0;

    return isRun
      ? call("manage_schedule", { action: "run", id })
      : `manage_schedule with id ${id} and what changes`;
  }
  if (steps.length > 0 && wishesFor(text, "finish"))
    return `manage_task with action tick, id ${id} and those steps`;
  if (!("kind" in item && item.kind === "task")) return undefined;
  if (wishesFor(text, "wait")) return `manage_task with id ${id}, and waitingFor or whatever else changes`;

  return topic === "details" ? `manage_task with id ${id} and what changes` : undefined;
}

function lookUps(said: Said, [aim]: Aim[]): string[] {
  const [time] = timesIn(said.clauses ?? []);
  if (said.repliedTo !== undefined) return [];
  if (aim?.isNamed) return [call("show_agenda", { item: oneLine(aim.title, 60) })];

  return [
    time
      ? call("show_agenda", { when: time.words })
      : "manage_note search for a fact, or show_agenda for plans",
  ];
}

function additions(scope: Scope, said: Said, aims: Aim[], hasChanges: boolean): string[] {
  const { text } = said;
  const clauses = clausesForNew(scope, said, aims);
  if (mayBeChange(scope, said, aims, clauses))
    return hasChanges ? [] : ["change_item if it means an existing item, or else add_reminder"];

  const occasions = askedOf(occasionsIn(clauses));
  const isRing = wishesFor(text, "ring");
  const isTask =
    !isRing && (wishesFor(text, "task") || occasions.some(({ times }) => times.some(({ isCued }) => isCued)));
  const job = jobNamed(scope, text);
  const isRepeat = occasions.some(({ times }) => repeats(partsOf(times) ?? {}));

  if (
    !hasChanges &&
    !wishesFor(text, "another") &&
    (job ? isRepeat || !(isRing || isTask) : hintsAtJob(text) && isRepeat && !isRing)
  )
    return [job ? newJob(job, occasions) : "manage_schedule"];
  if (
    !hasChanges &&
    !isRing &&
    !isTask &&
    wishesFor(text, "note") &&
    (occasions.length === 0 || !wishesFor(text, "add"))
  )
    return ["manage_note"];

  const tool = isTask && !isRepeat ? "add_task" : "add_reminder";
  if (occasions.length === 0) return !hasChanges && (isTask || isRing) ? [tool] : [];

  return occasions.map(
    ({ times }) => `${tool} with a short title and when ${JSON.stringify(wordsOf(times))}`,
  );
}

function newJob(job: JobType, [occasion]: Occasion[]): string {
  const keys = configFields(job).map(({ key }) => key);
  const args = { jobType: job.type, when: occasion && wordsOf(occasion.times) };

  return `${call("manage_schedule", args)}, with any config that it asks for (${keys.slice(0, MOST_KEYS).join(", ")})`;
}

function suggestedAbroad(_scope: Scope, said: Said, [aim]: Aim[]): string[] {
  const { text } = said;
  const [day, another] = new Set(dayNamesIn(text).map(({ english }) => english));
  const known = saysWorkdays(text) ? "every weekday" : !another && !saysEvery(text) && day;
  const when = known ? `"${known} at …"` : "in English";
  const reminder = `add_reminder with the title untranslated, and when ${when} with am or pm`;
  const topic = topicOf(said);

  if (saysRemind(text)) return [reminder];
  if (topic === "feeds" && !topicIn(text))
    return [
      "manage_feed to follow it, or manage_schedule with jobType watch for a change or a price, or prompt for a question",
    ];
  if (topic) return [mainToolOf(topic)];
  if (asksSomething(text)) return lookUps(said, aim ? [aim] : []);
  if (aim?.isNamed) return [`change_item for ${JSON.stringify(oneLine(aim.title, 60))}`];
  if (saysEvery(text))
    return [`manage_schedule for a digest or news, or else add_reminder, with when ${when}`];

  return hasForeignTime(text) ? ["the tool for it, with any title untranslated and when in English"] : [];
}
