// Who the names in a request are.

import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import { oneLine, wordsIn } from "../../base/text/words.ts";
import type { Assignment } from "../../db/shapes/assignment.ts";
import { isMember, memberFinder, presentMembers } from "../../engine/access/members.ts";
import { readingContext, type Scope } from "../../engine/scope.ts";
import { contactsOf, invitedFinder } from "../../features/agreements/names.ts";
import { daysOffNamed } from "../../features/calendars/days-off.ts";
import type { DaysOffFinder } from "../../language/calendars.ts";
import { remembered } from "../../language/names.ts";
import type { Company, Who, Whom } from "../../language/whom.ts";
import type { TimeContext } from "../../time/context.ts";

/** For `readReminderLines`. */
export const requestContext = (
  scope: Scope,
): TimeContext & { company: Company; daysOffNamed: DaysOffFinder } => ({
  daysOffNamed: remembered((words) => daysOffNamed(scope, words)),
  ...readingContext(scope),
  company: companyOf(scope),
});

export function companyOf(scope: Scope): Company {
  const { isGroup } = scope.workspace;
  const find = isGroup ? memberFinder(scope) : invitedFinder(scope);
  // "/remind bill tomorrow" is not for Bill, unless he takes this person's reminders.
  const isMeant = (name: string, id: number): boolean =>
    isGroup || (id !== scope.userId && (!/^\p{Ll}/u.test(name) || contactsOf(scope).includes(id)));

  return { isGroup, knows: (name) => find(name).some((id) => isMeant(name, id)) };
}

/** Whether a word of the text, in any language, is the name of one of this group's members. */
export function namesMember(scope: Scope, text: string): boolean {
  const find = memberFinder(scope);
  // The start of "Bo's" is a name too.
  const words = scope.workspace.isGroup
    ? wordsIn(text.slice(0, 1000)).map((word) => word.split(/['’]/)[0] ?? "")
    : [];

  return words.some((word) => find(word).length > 0);
}

/** A name that fits nobody, or several. */
export interface Doubt {
  /** Among the request's people. */
  place: number;
  name: string;
  fitting: number[];
}

function idsOf(scope: Scope, who: Who, find: (name: string) => number[]): number[] {
  if (who.is === "named") return find(who.name);
  if (who.is === "picked") return [who.userId];

  // An anonymous admin is nobody whom a ring could mention.
  const sender = scope.userId !== null && isMember(scope, scope.userId) ? [scope.userId] : [];
  return who.is === "me" ? sender : [...sender, ...presentMembers(scope).map(({ userId }) => userId)];
}

export function doubtAbout(scope: Scope, { people }: Whom): Doubt | undefined {
  const find = memberFinder(scope);

  return people
    .flatMap((who, place) => (who.is === "named" ? { place, name: who.name, fitting: find(who.name) } : []))
    .find(({ fitting }) => fitting.length !== 1);
}

/** For names about which there is no doubt. */
export function userIdsOf(scope: Scope, { people }: Whom): number[] {
  const find = memberFinder(scope);

  return [...new Set(people.flatMap((who) => idsOf(scope, who, find)))];
}

/** Null for nobody. */
export function assignmentOf(scope: Scope, whom: Whom): Assignment | null {
  if (!whom.turns && whom.people.some(({ is }) => is === "everyone")) return { kind: "everyone" };

  const userIds = userIdsOf(scope, whom);
  if (userIds.length === 0) return null;

  return whom.turns ? { kind: "turns", userIds, moves: whom.turns } : { kind: "people", userIds };
}

/** With each name that is clear replaced by its person, since a mention is known only while its message is handled. */
export function pinned(scope: Scope, whom: Whom): Whom {
  const find = memberFinder(scope);
  const people = whom.people.map((who): Who => {
    const [userId, other] = who.is === "everyone" ? [] : idsOf(scope, who, find);

    return userId && !other ? { is: "picked", userId } : who;
  });

  return { ...whom, people };
}

/** For where nobody can be asked. */
export function sureAssignment(scope: Scope, whom: Whom): Assignment | null {
  const doubt = doubtAbout(scope, whom);
  if (!doubt) return assignmentOf(scope, whom);

  const name = oneLine(doubt.name, 40);
  throw new UserError(
    doubt.fitting.length === 0
      ? phrase("I have not seen “{name}” in this chat, so nothing is changed.", { name })
      : phrase("Several people here are “{name}”. Use their @name or their last name too.", { name }),
    { field: "assignees" },
  );
}
