import { z } from "zod";
import { UserError } from "../../../base/errors.ts";
import { dotted } from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import type { Calendar } from "../../../db/tables.ts";
import { findItem } from "../../../engine/changes/items.ts";
import type { Named } from "../../../engine/named.ts";
import { itemFinder } from "../../../engine/named.ts";
import type { Scope } from "../../../engine/scope.ts";
import { nameOf } from "../../../engine/timers/timed.ts";
import { calendarList, ringChoiceWords } from "../../../features/calendars/cards/calendars.ts";
import { skipDuring } from "../../../features/calendars/days-off.ts";
import { calendarName } from "../../../features/calendars/events.ts";
import { leadOfMinutes } from "../../../features/calendars/followers.ts";
import {
  changeCalendar,
  checkCalendar,
  listCalendars,
  unfollowCalendar,
} from "../../../features/calendars/operations.ts";
import { refOf } from "../../edits/item.ts";
import { nextOfEachNamed, remindOfEvents } from "../../requests/calendars.ts";
import type { ToolOutcome } from "./tool.ts";
import { confirmed, defineTool, required, toolId } from "./tool.ts";

const input = z.object({
  action: z.enum(["list", "change", "refresh", "delete", "remind", "skip", "unskip"]),
  id: toolId.describe("The calendar's. Needless if there is one"),
  name: z.string().optional().describe("A new name"),
  rings: z.enum(["own", "off", "on"]).optional().describe("own is the events' own alarms"),
  minutesBefore: z.number().int().min(0).optional(),
  tellsChanges: z.boolean().optional(),
  event: z.string().max(200).optional().describe("For remind: words of the event's title"),
  title: z.string().optional().describe("For remind: what to do then, if said"),
  item: z.string().max(200).optional().describe("For skip: words of the repeat's title"),
});

type Args = z.output<typeof input>;

function calendarOf(scope: Scope, id: number | undefined): Calendar {
  const [only, other] = listCalendars(scope, {});

  return findItem(scope, "calendar", required(id ?? (other ? undefined : only?.id)));
}

function repeatOf(scope: Scope, words = ""): Named {
  const [item, other] = itemFinder(scope)(words).fitting;
  if (!item || other) throw new UserError("item: give words that fit the title of just one repeat.");

  return item;
}

export const calendarTool = defineTool({
  name: "manage_calendar",
  describe: () =>
    "Followed calendars, which are read-only; show_agenda has their events. To follow one, the user sends its address. " +
    "change renames it or sets its rings. remind sets a reminder minutesBefore an event, and follows it. " +
    "skip makes a repeat skip the calendar's whole-day events.",
  input,
  nameOf: () => "",

  caution(scope, { action, id, name, rings, minutesBefore, tellsChanges, event = "", title, item }) {
    if (action === "list" || action === "refresh") return null;

    const timing = minutesBefore ?? (rings === "on" ? "own" : rings);
    const when = timing !== undefined && ringChoiceWords(timing);
    if (action === "remind") return { verb: "add", what: title ?? event, details: dotted(when, event) };

    const what = calendarName(calendarOf(scope, id));
    if (action === "delete") return { verb: "delete", what };
    if (action !== "change") {
      const details =
        action === "skip" ? t("Not during {name}", { name: what }) : t("Also during {name}", { name: what });
      return { verb: "change", what: nameOf(repeatOf(scope, item)), details };
    }

    const changes =
      tellsChanges !== undefined && (tellsChanges ? t("Mention changes") : t("Don't mention changes"));
    return { verb: "change", what, details: dotted(name, when, changes) };
  },

  run(scope, args): ToolOutcome {
    const { action, name, rings, minutesBefore, tellsChanges } = args;

    if (action === "remind") return remind(scope, args);
    if (action === "list") {
      const all = listCalendars(scope, {}).map((each) => ({
        id: each.id,
        name: calendarName(each),
        isSilent: each.isSilent,
      }));
      // A calendar's name is its publisher's text.
      return { result: { calendars: all }, shown: calendarList(scope, 0), outsideText: all.length > 0 };
    }

    const { id } = calendarOf(scope, args.id);
    if (action === "refresh") {
      checkCalendar(scope, { id });
      return { result: "The user is told how it went.", answered: true };
    }

    if (action === "delete") return confirmed(scope, unfollowCalendar(scope, { id }), { id });
    if (action === "change")
      return confirmed(
        scope,
        changeCalendar(scope, { id, name, rings: minutesBefore ?? rings, tellsChanges }),
        { id },
      );

    const exceptDuring = action === "skip" ? { calendarId: id } : null;
    return confirmed(scope, skipDuring(scope, { ...refOf(repeatOf(scope, args.item)), exceptDuring }), {
      id,
    });
  },
});

function remind(scope: Scope, { event = "", minutesBefore, title }: Args): ToolOutcome {
  if (minutesBefore === undefined) throw new UserError("This action needs minutesBefore.");

  const { ids } = nextOfEachNamed(scope, event);
  if (ids.length === 0) throw new UserError("event: no coming event has those words in its title.");

  const [card] = remindOfEvents(scope, ids, { leads: [leadOfMinutes(minutesBefore)], title, orNext: true });
  return { result: "The user sees the result.", ...(card && { card }) };
}
