import ICAL from "ical.js";
import { phrase, type Wording } from "../../../base/text/t.ts";
import { label } from "../imports/links.ts";

const BOUNDARY = /^(BEGIN|END):(VEVENT|VTODO|VJOURNAL|VTIMEZONE)[ \t]*$/gim;
const DATE_LINE =
  /^((?:DTSTART|DTEND|DUE|EXDATE|RDATE|RECURRENCE-ID)(?:;(?:"[^"\n]*"|[^":\n])*)?:)([\dTZ,: \t-]*)$/gim;

// Outlook's names for zones hold a colon, and some apps leave out the quotation marks that this needs.
const UNQUOTED_ZONE = /^([\w-]+(?:;VALUE=[\w-]+)?;TZID=)([^";\n]*\d:\d\d[^";\n]*?)(?=:\d{8})/gim;

/** Lines that nothing reads, and in which apps often misplace a quotation mark. */
const ASIDES = /^(?:ATTENDEE|ORGANIZER|ATTACH|CONTACT|GEO|X-ALT-DESC|X-APPLE-[\w-]+);.*\n/gim;

/** An entry that can be read. It is kept as text, since a parsed one takes many times the memory. */
export interface Source {
  name: string;
  uid: string;
  text: string;
}

export interface Unread {
  /** Empty if it has none. */
  uid: string;
  what: Wording;
  why: Wording;
}

export interface Components {
  sources: Source[];
  damaged: Unread[];
  /** False for a file that is cut short. */
  isWhole: boolean;
}

/** Each is parsed alone, so that one damaged entry does not cost the calendar. */
export function componentsOf(file: string, checkCount: (entries: number) => void): Components {
  const text = file.trimStart().replace(/\n+[ \t]/g, "");
  const marks = [...text.matchAll(BOUNDARY)];

  checkCount(marks.length / 2);

  const lastEdge = text
    .slice(marks.at(-1)?.index)
    .match(/^(?:BEGIN|END):VCALENDAR/gim)
    ?.at(-1);
  const isWhole = /^END/i.test(lastEdge ?? "");
  const found: Components = { sources: [], damaged: [], isWhole };

  for (const [index, mark] of marks.entries()) {
    if (mark[1]?.toUpperCase() !== "BEGIN") continue;

    const next = marks[index + 1];
    const isClosed = next?.[1]?.toUpperCase() === "END";
    const source = text.slice(mark.index, isClosed ? next.index + next[0].length : next?.index);
    const component = isClosed ? parsed(source) : null;

    if (component) found.sources.push({ name: component.name, uid: textOf(component, "uid"), text: source });
    else {
      const what =
        label(/^SUMMARY[^:\n]*:(.+)/im.exec(source)?.[1] ?? "") || phrase("An entry with no title");
      found.damaged.push({
        uid: /^UID:(.*)/im.exec(source)?.[1]?.trim() ?? "",
        what,
        why: isClosed ? phrase("its lines are damaged") : phrase("it is cut short"),
      });
    }
  }

  return found;
}

export function* opened(sources: Source[]): Generator<ICAL.Component> {
  for (const { text } of sources) {
    const component = parsed(text);
    if (component) yield component;
  }
}

function parsed(source: string): ICAL.Component | null {
  const isZone = /^BEGIN:VTIMEZONE/i.test(source);
  // ical.js silently changes a rule that it cannot read, so RRULE is renamed and read by `parseRule` instead.
  const lines = (isZone ? source : source.replace(/^(?:R|EX)RULE(?=[:;])/gim, "X-$&"))
    .replace(/^((?:BEGIN|END):\w+)[ \t]+$/gim, "$1")
    .replace(UNQUOTED_ZONE, '$1"$2"')
    // ical.js reads a date by the places of its digits.
    .replace(DATE_LINE, (_, name: string, dates: string) => name + dates.replace(/[ \t]|(?<=\d)[-:]/g, ""))
    .split("\n")
    // Some apps break a description's lines without folding them.
    .reduce((kept, line) => kept + (/^[\w-]+(?::|;[\w-]+=.*:)/.test(line) ? "\n" : "\\n") + line, "")
    .replace(/(?:\\n)+$/gm, "");

  return attempt(lines) ?? attempt(lines.replace(ASIDES, ""));
}

function attempt(lines: string): ICAL.Component | null {
  try {
    return new ICAL.Component(ICAL.parse(lines.trim()));
  } catch {
    return null;
  }
}

/** As written, without ical.js's own classes, which roll an impossible date over. */
export function valuesOf(property: ICAL.Property): string[] {
  // A period is a start and an end.
  return property.jCal.slice(3).map((value: unknown) => String(Array.isArray(value) ? value[0] : value));
}

export function textsOf(component: ICAL.Component, name: string): string[] {
  return component.getAllProperties(name).flatMap(valuesOf);
}

export function textOf(component: ICAL.Component, name: string): string {
  return textsOf(component, name)[0]?.trim() ?? "";
}

export function sequenceOf(component: ICAL.Component): number {
  return Number(textOf(component, "sequence"));
}

export function isCancelled(component: ICAL.Component): boolean {
  return /^cancell?ed$/i.test(textOf(component, "status"));
}
