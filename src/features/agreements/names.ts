// Who a typed name is, among the invited. Only a whole name finds anyone, so nobody can browse them.
import { and, eq, type SQL } from "drizzle-orm";
import { UserError } from "../../base/errors.ts";
import { phrase, t } from "../../base/text/t.ts";
import { oneLine, wordsIn } from "../../base/text/words.ts";
import { NOT_ERASED } from "../../db/schema/workspaces.ts";
import type { Person } from "../../db/shapes/crossing.ts";
import { agreements, members, workspaces } from "../../db/tables.ts";
import { groupsWith, memberFinder, plainName } from "../../engine/access/members.ts";
import { findUser, listUsers } from "../../engine/access/people.ts";
import { type Scope, scopeFor } from "../../engine/scope.ts";

/** Someone who has only joined a group, and never written to the bot, has a name only there. */
export function personOf({ core }: Scope, id: number): Person {
  const name =
    findUser(core, id)?.name ??
    groupsWith(core, id).map((group) => scopeFor(core, group).rows(members).find(members.userId, id))[0]
      ?.name;

  return { id, name: oneLine(name ?? "", 64) || t("Someone") };
}

/** Who is asking. A script or a rule speaks for the chat's keeper. */
export function askerOf(scope: Scope): Person {
  const { isGroup, chatId, keeperId } = scope.workspace;

  return personOf(scope, isGroup ? (scope.userId ?? keeperId) : chatId);
}

/** What another chat calls this one. */
export function chatName(scope: Scope): string {
  const { isGroup, title } = scope.workspace;
  if (!isGroup) return askerOf(scope).name;

  return title ? oneLine(title, 60) : t("a group");
}

export function fitsName(name: string, typed: string): boolean {
  const [wanted, own] = [wordsIn(plainName(typed)), wordsIn(plainName(name))];

  return wanted.length > 0 && wanted.every((word, index) => word === own[index]);
}

/** Last names and @names are known only from groups that the asker is in. */
function sharedGroups(scope: Scope): Scope[] {
  return groupsWith(scope.core, askerOf(scope).id).map((group) => scopeFor(scope.core, group));
}

/** Keep it for several names. In a group, its own members come first. */
export function invitedFinder(scope: Scope): (typed: string) => number[] {
  const users = listUsers(scope.core);
  const askerId = askerOf(scope).id;
  const here = memberFinder(scope);
  let inGroups: ReturnType<typeof memberFinder>[] | undefined;

  return (typed) => {
    inGroups ??= sharedGroups(scope).map(memberFinder);

    const named = users.flatMap(({ id, name }) => (name !== null && fitsName(name, typed) ? id : []));
    const found = [here(typed), named, inGroups.flatMap((find) => find(typed))].find((ids) => ids.length > 0);
    const invited = users.flatMap(({ id }) => (found?.includes(id) ? id : []));

    return invited.length > 1 ? invited.filter((id) => id !== askerId) : invited;
  };
}

export const invitedNamed = (scope: Scope, typed: string): number[] => invitedFinder(scope)(typed);

/** With the last name or @name that the asker can see in a group anyway. */
export function fullName(scope: Scope, id: number): string {
  const [seen] = sharedGroups(scope).flatMap((group) => group.rows(members).find(members.userId, id) ?? []);
  const more = seen?.lastName ?? (seen?.username && `@${seen.username}`);

  return oneLine([personOf(scope, id).name, more].filter(Boolean).join(" "), 40);
}

/** Those who have agreed to this person's reminders. */
export function contactsOf(scope: Scope): number[] {
  return peopleAsked(scope, and(eq(agreements.covers, "reminders"), eq(agreements.status, "agreed")));
}

/** Those whom this person has asked to agree to anything. */
export function peopleAsked(scope: Scope, where?: SQL): number[] {
  return scope.core.db
    .selectDistinct({ id: workspaces.chatId })
    .from(agreements)
    .innerJoin(workspaces, eq(workspaces.id, agreements.workspaceId))
    .where(and(eq(agreements.senderId, askerOf(scope).id), NOT_ERASED, where))
    .orderBy(agreements.id)
    .all()
    .map(({ id }) => id);
}

/** For a script or the model, where nobody can be asked which is meant. */
export function oneNamed(scope: Scope, typed: string, field: string): number {
  const [id, other] = invitedNamed(scope, typed);
  if (id !== undefined && other === undefined) return id;

  const values = { name: oneLine(typed, 40) };
  throw new UserError(
    id === undefined
      ? phrase("I know no invited person called “{name}”.", values)
      : phrase(
          "Several people are called “{name}”. Ask in the chat with /remind, which lets you pick.",
          values,
        ),
    { field },
  );
}
