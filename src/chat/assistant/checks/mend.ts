// A small model fills in fields that it has no use for, and makes up ids. The message shows what it meant.
import { orRefusal, UserError } from "../../../base/errors.ts";
import { linksIn } from "../../../base/text/tags.ts";
import { oneLine } from "../../../base/text/words.ts";
import type { ItemKind } from "../../../engine/changes/change.ts";
import { findItem } from "../../../engine/changes/items.ts";
import { parseInput } from "../../../engine/operation.ts";
import type { JobType } from "../../../engine/plugins/job-type.ts";
import type { Scope } from "../../../engine/scope.ts";
import { namesLength } from "../../../language/day-names.ts";
import { onlyAsks, wishesFor } from "../../../language/index.ts";
import { mentions } from "../../../language/mentions.ts";
import { roughMs } from "../../../language/time/lengths.ts";
import { MINUTE } from "../../../time/units.ts";
import { changeInput, itemsMeant } from "../tools/change.ts";
import { jobNamed } from "../tools/schedule-config.ts";
import type { Args } from "../tools/tool.ts";
import { askedChanges } from "./asked-changes.ts";
import { dayOfCharge } from "./figures.ts";
import { contains, type Heard, hasTime, isSaid, type Said, textOf, timesIn } from "./heard.ts";
import type { Aim } from "./items.ts";

const NEED_AN_ID = "get enable disable delete run edit archive change tick untick".split(" ");

const without = (args: Args, isDropped: (field: string, value: unknown) => unknown): Args =>
  Object.fromEntries(
    Object.entries(args).filter(([field, value]) => value !== undefined && !isDropped(field, value)),
  );

export function mended(scope: Scope, heard: Heard, kind: ItemKind, aims: Aim[]): Args {
  const args = withRightId(scope, heard, kind, aims);
  if (kind === "transaction" && args.date)
    return { ...args, date: dayOfCharge(scope, heard.said, textOf(args.date)) };

  // A call with nothing but an id changes nothing, so the message must give its action.
  const isBare = args.id !== undefined && textOf({ ...args, id: undefined }) === "";
  if (kind === "schedule" && isBare && wishesFor(heard.said.text, "run")) return { ...args, action: "run" };
  if (kind === "schedule") return withOwnSettings(scope, { ...heard, args });

  // To include "no ads" beside excluding "ads" would let nothing through.
  if (kind === "feed")
    return without(
      args,
      (field, value) => field === "include" && contains(textOf(value), textOf(args.exclude)),
    );
  if (kind === "note" && isLookUp(heard.said.text, heard)) return { action: "search", query: args.text };

  return kind === "task" && args.id === undefined
    ? inOwnWords({ ...heard, args: asSaid({ ...heard, args }) })
    : args;
}

/** Whether the call would save a question as a note, where it was meant to look up the answer. */
export const isLookUp = (text: string, { args, others }: Pick<Heard, "args" | "others">): boolean =>
  ["save", "remember"].includes(textOf(args.action)) && others.length === 0 && onlyAsks(text);

function withRightId(scope: Scope, heard: Heard, kind: ItemKind, aims: Aim[]): Args {
  const { args, said } = heard;
  const action = textOf(args.operation ?? (kind === "rule" ? "" : args.action));
  const found = args.id === undefined ? undefined : orRefusal(() => findItem(scope, kind, Number(args.id)));
  const item: Args | undefined = found instanceof UserError ? undefined : found && { ...found };

  const [meant, another] = aims
    .map((aim): Args => ({ ...aim.item }))
    .filter(({ jobType }) =>
      kind === "schedule" ? jobType && jobType === (args.jobType ?? jobType) : !jobType,
    );
  // A time and an address of its own make a second schedule, though its words may be the first one's.
  const isSecond =
    hasTime(args) && linksIn(textOf(args.config)).some((link) => !contains(textOf(meant?.config), link));
  // "Only on weekdays" makes no second schedule, and "that was really 12.99" no second charge.
  const isEdit =
    (kind === "schedule" && !isSecond && !wishesFor(said.text, "add")) ||
    (kind === "transaction" && args.amount && !isSaid(heard, args.merchant));
  if (!item && meant && !another && (NEED_AN_ID.includes(action) || isEdit)) return { ...args, id: meant.id };

  // A call that describes a whole new thing of another sort is not for the item of its id.
  const sort =
    (hasTime(args) && args.jobType) || (args.action && args.trigger) || (args.amount && args.merchant);
  const isOtherSort =
    sort &&
    (!item || (kind !== "transaction" && !mentions(textOf(sort), textOf(item.jobType ?? item.trigger))));

  return args.id !== undefined && isOtherSort && !["delete", "disable"].includes(action)
    ? without(args, (field) => field === "id" || field === (kind === "rule" ? "operation" : "action"))
    : args;
}

/** Every job type's settings are offered together, so a model may mix up the types, or fill in some by itself. */
function withOwnSettings(scope: Scope, heard: Heard): Args {
  const { args, said } = heard;
  const { jobTypes } = scope.core;
  const config = withDaysSaid(said, { ...(args.config as Args) });
  const given = jobTypes.find(({ type }) => type === args.jobType);
  if (!given) return args.config ? { ...args, config } : args;

  const isStray = (key: string, jobType: JobType): boolean =>
    !(key in jobType.config.shape) && jobTypes.some((other) => key in other.config.shape);
  const isMixedUp = args.id === undefined && Object.keys(config).some((key) => isStray(key, given));
  const isUnnamed =
    said.clauses &&
    args.id === undefined &&
    !mentions(said.text, textOf([given.type.replace("_", " "), given.words]));
  const own = ((isMixedUp || isUnnamed) && jobNamed(scope, said.text)) || (!isMixedUp && given);
  if (!own) return args;

  const hasAmount = !said.clauses || wishesFor(said.text, "amount");
  const isMadeUp = (key: string, value: unknown): boolean => {
    if (isSaid(heard, value) && value !== true) return own !== given && isStray(key, own);
    if (Array.isArray(value))
      return Boolean(said.clauses) && args.id === undefined && !/:\/\//.test(textOf(value));

    return isStray(key, own) || (/Days$/.test(key) && !hasAmount);
  };

  return { ...args, jobType: own.type, config: without(config, isMadeUp) };
}

/** A small model passes 2 for "two weeks". */
function withDaysSaid({ clauses = [] }: Said, config: Args): Args {
  const [length, another] = timesIn(clauses).flatMap(
    ({ weight, parts }) => (weight === "length" && parts.span) || [],
  );
  const days = length && !another && length.months === 0 && length.days;
  const entries = Object.entries(config).map(([key, value]) => [
    key,
    (value && /Days$/.test(key) && days) || value,
  ]);

  return Object.fromEntries(entries);
}

/** A new reminder or task has only the priority, client and estimate that the message gives it. */
function asSaid(heard: Heard): Args {
  const { said } = heard;
  const { urgentWords, ...rest } = heard.args;
  const isUrgent = said.clauses
    ? wishesFor(said.text, "urgent") && (heard.others.length === 0 || urgentWords)
    : contains(said.text, textOf(urgentWords)) &&
      !mentions(textOf(rest.title), textOf(urgentWords)) &&
      !/\d/.test(textOf(urgentWords));
  const args = isUrgent ? { ...rest, priority: "high" } : rest;
  const lengths = said.clauses && timesIn(said.clauses).flatMap(({ parts }) => parts.span ?? []);
  const [length, another] = lengths ?? [];

  const isSaidLength = (minutes: number): boolean =>
    namesLength(said.text, minutes, "minute") || namesLength(said.text, minutes / 60, "hour");

  const kept = without(args, (field, value) => {
    if (field === "priority")
      return said.clauses && !wishesFor(said.text, value === "high" ? "urgent" : "notUrgent");
    if (field === "estimateMinutes")
      return lengths ? !value || lengths.length === 0 : !isSaidLength(Number(value));
    if (field === "steps") return !wishesFor(said.text, "steps") && !isSaid(heard, value);

    return field === "client" && !isSaid(heard, value);
  });

  const isHours = length && !another && length.ms === roughMs(length);
  return kept.estimateMinutes && isHours ? { ...kept, estimateMinutes: Math.ceil(length.ms / MINUTE) } : kept;
}

/** A small model may translate the title. The user's whole message is then a better one. */
function inOwnWords(heard: Heard): Args {
  const { args, said, others } = heard;
  const isTranslated =
    !said.clauses && said.repliedTo === undefined && args.title && !isSaid(heard, args.title);

  return isTranslated && others.length === 0 ? { ...args, title: oneLine(said.text, 200) } : args;
}

export function mendedChange(scope: Scope, { args: given, said }: Heard, aims: Aim[]): Args {
  const args = without(given, (field, value) => {
    if (field === "title") return given.action !== "rename";

    return (field === "all" && textOf(given.items)) || (field === "on" && value === given.when);
  });

  // Where the model's words find no one item, and the message asks to change just one, that is the one.
  const [only, another] = args.all ? [] : aims.filter((aim) => askedChanges(scope, said, aim).length > 0);
  const isLost = (): boolean => {
    const meant = orRefusal(() => itemsMeant(scope, parseInput(changeInput, args)));

    return !args.items || meant instanceof UserError || !meant.isSure;
  };

  return only && !another && isLost() ? { ...args, items: [only.title] } : args;
}
