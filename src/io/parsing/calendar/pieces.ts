// A followed calendar's events as they are stored. The thread hands them over as text, a piece at a time,
// since taking in 20,000 objects at once would stall the bot.

import { oneLine } from "../../../base/text/words.ts";
import type { EventRow } from "../../../db/tables.ts";
import { midnightOf, toWall } from "../../../time/wall.ts";
import { addressKey, hideLinks } from "../../net/calendar-addresses.ts";
import { hash } from "../../net/links.ts";
import { readEvents } from "./index.ts";
import type { CalendarEvent, CalendarRequest } from "./types.ts";

export type ReadEvent = Pick<
  EventRow,
  "key" | "series" | "title" | "place" | "isWholeDay" | "startsAt" | "endsAt" | "isBusy" | "alarms"
>;

export interface CalendarPieces {
  name: string | null;
  /** Each is the JSON of some `ReadEvent`s. */
  pieces: string[];
  count: number;
  digest: string;
  /** The `series` of each entry that is there, but could not be read. */
  unread: string[];
  unknownZone: string | null;
}

const PER_PIECE = 100;
const TEXT_LENGTH = 200;

// An event may have begun, or may end, at any time at all. These are what an export can hold.
const [EARLIEST, LATEST] = [Date.UTC(1971, 0), Date.UTC(9999, 0)];
const bounded = (at: number): number => Math.min(Math.max(at, EARLIEST), LATEST);

/** Some calendars name their own address, whose `secretKey` this gets in order to hide it. */
export function readEventsInPieces(request: CalendarRequest & { secretKey: string }): CalendarPieces {
  const { name, events, unread, unknownZones } = readEvents(request);
  const plain = (text: string): string => hideLinks(text, (link) => addressKey(link) === request.secretKey);

  const stored = ({ id, uid, title, place, day, start, end, isBusy, alarms }: CalendarEvent): ReadEvent => ({
    key: hash(id),
    series: hash(uid),
    title: oneLine(plain(title), TEXT_LENGTH),
    place: place && oneLine(plain(place), TEXT_LENGTH),
    isWholeDay: day !== null,
    startsAt: bounded(day === null ? start : Date.parse(day)),
    endsAt: bounded(day === null ? end : midnightOf(toWall(end, request.zone))),
    isBusy,
    alarms: day === null ? alarms.map(bounded) : [],
  });
  const pieces = Array.from({ length: Math.ceil(events.length / PER_PIECE) }, (_, index) =>
    JSON.stringify(events.slice(index * PER_PIECE, (index + 1) * PER_PIECE).map(stored)),
  );

  return {
    name: name && plain(name),
    pieces,
    count: events.length,
    digest: hash(pieces.join()),
    unread: unread.map(({ uid }) => hash(uid)),
    unknownZone: oneLine(unknownZones[0] ?? "", 60) || null,
  };
}
