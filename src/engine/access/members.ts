// Who is in a group, as far as the bot has seen, and what to call them.
import { and, eq, isNull, ne } from "drizzle-orm";
import { LIMITS } from "../../base/limits.ts";
import { mention, type Rich } from "../../base/text/rich.ts";
import { t } from "../../base/text/t.ts";
import { folded, oneLine } from "../../base/text/words.ts";
import { NOT_ERASED } from "../../db/schema/workspaces.ts";
import { type Member, members, type Workspace, workspaces } from "../../db/tables.ts";
import type { Core } from "../core.ts";
import { type Scope, updateWorkspace } from "../scope.ts";
import { findUser } from "./people.ts";

export type Person = Pick<Member, "userId" | "name" | "lastName" | "username">;

const PRESENT = isNull(members.leftAt);
const LONGEST_SHOWN = 24;

const rowOf = (scope: Scope, userId: number): Member | undefined =>
  scope.rows(members).find(members.userId, userId);

export const presentMembers = (scope: Scope, limit?: number): Member[] =>
  scope.rows(members).all(PRESENT, { limit: limit ?? -1 });

export const isMember = (scope: Scope, userId: number): boolean => rowOf(scope, userId)?.leftAt === null;

/** The groups that the bot has seen that person in, and has not seen them leave. */
export function groupsWith({ db }: Core, userId: number): Workspace[] {
  return db
    .select({ group: workspaces })
    .from(members)
    .innerJoin(workspaces, eq(workspaces.id, members.workspaceId))
    .where(and(eq(members.userId, userId), PRESENT, NOT_ERASED))
    .all()
    .map(({ group }) => group);
}

/** Whether `noteMember` has anything to store. Only what `provesPresence` renames someone or brings a leaver back. */
export function isNews(scope: Scope, person: Person, provesPresence: boolean): boolean {
  const known = rowOf(scope, person.userId);
  if (!known)
    return scope.rows(members).count() < LIMITS.members || findUser(scope.core, person.userId) !== undefined;

  const differs = (["name", "lastName", "username"] as const).some((key) => known[key] !== person[key]);
  return provesPresence && (differs || known.leftAt !== null);
}

export function noteMember(scope: Scope, person: Person): void {
  const rows = scope.rows(members);
  const known = rowOf(scope, person.userId);

  // A user name that was given up can be taken by someone else.
  if (person.username) rows.updateAll(eq(members.username, person.username), { username: null });

  if (known) rows.set(known.id, { ...person, leftAt: null });
  else rows.insert(person);
}

export function markLeft(scope: Scope, userId: number): void {
  scope.rows(members).updateAll(and(eq(members.userId, userId), PRESENT), {
    leftAt: scope.now,
    lastName: null,
    username: null,
    timezone: null,
  });
}

export const memberZone = (scope: Scope, userId: number | null): string | null =>
  (scope.workspace.isGroup && rowOf(scope, userId ?? 0)?.timezone) || null;

/** The first name, and more where two members share it. It works in a private chat too. */
export function memberName(scope: Scope, userId: number): string {
  const member = rowOf(scope, userId);
  if (!member) {
    const name = !scope.workspace.isGroup && findUser(scope.core, userId)?.name;

    return oneLine(name || t("a member"), LONGEST_SHOWN);
  }

  const { name, lastName, username } = member;
  const more = lastName ?? (username && `(${username})`);
  const isShared =
    more && scope.rows(members).count(and(PRESENT, eq(members.name, name), ne(members.userId, userId))) > 0;

  return oneLine(isShared ? `${name} ${more}` : name, LONGEST_SHOWN) || t("a member");
}

/** The name, in a form that notifies its owner. */
export const mentionOf = (scope: Scope, userId: number): Rich => mention(memberName(scope, userId), userId);

/** Accents, emoji and punctuation do not count, as nobody types "Zoë 🌻". */
export const plainName = (name: string): string =>
  folded(
    name
      .normalize("NFKD")
      .replace(/(?<=\p{Script=Latin})\p{M}+/gu, "")
      .replace(/[^\p{L}\p{M}\p{N}]+|\uFE0F/gu, " "),
  );

/** The ids of the members whom a typed name fits best. Keep it for several names. */
export function memberFinder(scope: Scope): (typed: string) => number[] {
  let known: { userId: number; handle: string | undefined; names: string[][] }[] | undefined;

  return (typed) => {
    const wanted = plainName(typed);
    const pointedAt = (scope.mentioned ?? []).filter(
      ({ text }) => (plainName(text) || text) === (wanted || typed),
    );
    if (pointedAt.length > 0) return [...new Set(pointedAt.map(({ userId }) => userId))];
    if (wanted === "") return [];

    known ??= presentMembers(scope).map(({ userId, name, lastName, username }) => {
      const [first, last] = [plainName(name), plainName(lastName ?? "")];
      const surest = [
        first,
        `${first} ${last}`,
        `${first} ${last.charAt(0)}`,
        `${first} ${plainName(username ?? "")}`,
      ];

      return { userId, handle: username?.toLowerCase(), names: [surest, first.split(" ").slice(0, 1)] };
    });

    const byHandle = known.filter(({ handle }) => handle === typed.replace(/^@/, "").toLowerCase());
    const byName = [0, 1].map((rank) => (known ?? []).filter(({ names }) => names[rank]?.includes(wanted)));
    const best = typed.startsWith("@") ? [byHandle, ...byName] : [...byName, byHandle];

    return best.find((found) => found.length > 0)?.map(({ userId }) => userId) ?? nicknamed(scope, typed);
  };
}

const nicknameKey = ({ userId }: Scope, typed: string): string => `${userId} ${plainName(typed)}`;

/** Whom this person has said that they mean by a word such as "dad". */
export function nicknamed(scope: Scope, typed: string): number[] {
  const { isGroup, preferences } = scope.workspace;
  const id = preferences.nicknames?.find(([key]) => key === nicknameKey(scope, typed))?.[1];

  return id && (!isGroup || isMember(scope, id)) ? [id] : [];
}

/** With null, it is asked about again. */
export function setNickname(scope: Scope, typed: string, userId: number | null): void {
  const { preferences } = scope.workspace;
  const key = nicknameKey(scope, typed);
  const nicknames = (preferences.nicknames ?? []).filter(([other]) => other !== key);

  if (userId && key.length <= 100) nicknames.push([key, userId]);
  updateWorkspace(scope, { preferences: { ...preferences, nicknames: nicknames.slice(-100) } });
}
