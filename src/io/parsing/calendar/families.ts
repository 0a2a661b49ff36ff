import type ICAL from "ical.js";
import { groupBy } from "../../../base/group-by.ts";
import { opened, type Source, sequenceOf, textOf } from "./components.ts";

/** An entry, and the components that share its UID and change one of its times. */
export interface Family {
  main: ICAL.Component | undefined;
  changes: ICAL.Component[];
  /** Its UID, with its title and start where the file gives that UID to several entries. */
  key: string;
}

interface Versions {
  main?: ICAL.Component;
  changed: Map<string, ICAL.Component>;
}

/** Each with its UID. Only one UID's entries are parsed at a time. */
export function* familiesOf(sources: Source[]): Generator<[uid: string, family: Family]> {
  for (const [written, alike] of groupBy(sources, ({ uid }) => uid)) {
    const families = sortedOut(opened(alike));

    for (const [uid, { main, changed }] of families) {
      const changes = [...changed.values()];
      const key = main && families.size > 1 && uid === written ? `${uid} ${mark(main)}` : uid;

      // A moved time may name only what changed.
      for (const change of changes) {
        if (main && !change.hasProperty("summary"))
          change.addPropertyWithValue("summary", textOf(main, "summary"));
      }

      yield [uid, { main, changes, key }];
    }
  }
}

/** Of several versions of one entry the highest SEQUENCE counts. */
function sortedOut(components: Iterable<ICAL.Component>): Map<string, Versions> {
  const families = new Map<string, Versions>();

  for (const component of components) {
    const was = textOf(component, "recurrence-id");
    let uid = textOf(component, "uid") || mark(component);

    const twin = was ? undefined : families.get(uid)?.main;
    if (twin && areTwo(twin, component)) uid += ` ${mark(component)}`;

    const family: Versions = families.get(uid) ?? { changed: new Map() };
    const other = was ? family.changed.get(was) : family.main;
    if (other && sequenceOf(other) > sequenceOf(component)) continue;

    if (was) family.changed.set(was, component);
    families.set(uid, was ? family : { ...family, main: component });
  }

  return families;
}

function mark(component: ICAL.Component): string {
  return ["summary", "dtstart", "due"].map((name) => textOf(component, name)).join(" ");
}

/** Two versions of one entry differ in their SEQUENCE, and keep the title or the time. */
function areTwo(one: ICAL.Component, other: ICAL.Component): boolean {
  const differIn = (name: string): boolean => textOf(one, name) !== textOf(other, name);
  const [isRenamed, isMoved] = [differIn("summary"), differIn("dtstart") || differIn("due")];

  return sequenceOf(one) === sequenceOf(other) ? isRenamed || isMoved : isRenamed && isMoved;
}
