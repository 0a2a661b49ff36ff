import ICAL from "ical.js";
import type { Steps } from "../../base/steps.ts";
import { t } from "../../base/text/t.ts";
import { isTask } from "../../db/tables.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { cleanTitle } from "../../io/parsing/plain-text.ts";
import { DAY, MINUTE } from "../../time/units.ts";
import { toWall, wallToIso } from "../../time/wall.ts";
import { isWholeDay } from "../../time/whole-day.ts";
import { type Entry, mapEntries } from "./entries.ts";

/** A property in jCal (RFC 7265), which ical.js escapes and folds. */
type Property = [name: string, parameters: object, type: string, value: string];

/** Some apps do not draw an event that has no length. */
const SHOWN_LENGTH = 15 * MINUTE;
const END = "END:VCALENDAR\r\n";

const text = (name: string, value: string): Property => [name, {}, "text", value];
const instant = (name: string, at: number): Property => [name, {}, "date-time", `${wallToIso(at)}Z`];
const date = (name: string, wall: number): Property => [name, {}, "date", wallToIso(wall).slice(0, 10)];

/** The chat's reminders and deadlines as an iCalendar file. */
export function* icalFile(scope: Scope, group: string | null): Steps<string> {
  const events = yield* mapEntries(scope, (entry) => eventOf(scope, entry));
  const head: Property[] = [
    text("version", "2.0"),
    text("prodid", "-//Tickler//Calendar//EN"),
    ["x-wr-calname", {}, "unknown", ["Tickler", cleanTitle(group)].filter(Boolean).join(" · ")],
    ["refresh-interval", {}, "duration", "PT15M"],
    ["x-published-ttl", {}, "unknown", "PT15M"],
  ];

  return ICAL.stringify(["vcalendar", head, []]).slice(0, -END.length) + events.join("") + END;
}

/** It has no alarm, since the bot rings, and takes nobody's free time. */
function eventOf(scope: Scope, { item, at, uid }: Entry): string {
  const zone = zoneOf(scope, item);
  const title = cleanTitle(item.title) ?? "";
  const times =
    isTask(item) && isWholeDay(at, zone)
      ? [date("dtstart", toWall(at, zone)), date("dtend", toWall(at, zone) + DAY)]
      : [instant("dtstart", at), instant("dtend", at + SHOWN_LENGTH)];

  const properties = [
    text("uid", uid),
    // The time of the request would give every answer a new ETag.
    instant("dtstamp", item.createdAt),
    ...times,
    text("summary", isTask(item) ? t("Due: {title}", { title }) : title),
    text("transp", "TRANSPARENT"),
  ];

  return ICAL.stringify(["vevent", properties, []]);
}
