import { eq } from "drizzle-orm";
import { sharedRows } from "../../db/rows.ts";
import { type Key, keys, workspaces } from "../../db/tables.ts";
import { SECOND } from "../../time/units.ts";
import type { AskStanding, Core, Standing } from "../core.ts";
import { awaited } from "../patience.ts";
import { inWorkspace, type Scope } from "../scope.ts";
import { markLeft } from "./members.ts";

export type { AskStanding, Standing };

export type MemberCheck = (key: Key) => Promise<Standing>;

const TRUSTED_FOR = 30 * SECOND;

/** Ends the API keys, links, sign-ins and podcast addresses that a person made in this group, and their turns. */
export function revokeLeaver(scope: Scope, userId: number): void {
  scope.rows(keys).delete(eq(keys.userId, userId));
  scope.core.features.beforeMemberLeaves(scope, userId);
  markLeft(scope, userId);
}

/** Telegram sends no notice of a leaver in a large group, so a group's key is checked when it is used. */
export function createMemberCheck(core: Core, ask: AskStanding): MemberCheck {
  const recent = new Map<number, { askedAt: number; answer: Promise<Standing> }>();

  async function check(chatId: number, key: Key): Promise<Standing> {
    const standing = await ask(chatId, key.userId);

    if (standing !== "member") recent.delete(key.id);
    if (standing === "gone") inWorkspace(core, key.workspaceId, (scope) => revokeLeaver(scope, key.userId));

    return standing;
  }

  return async (key) => {
    const workspace = sharedRows(core.db, workspaces).get(key.workspaceId);
    if (!workspace) return "gone";
    if (!workspace.isGroup) return "member";

    const now = core.clock.now();
    for (const [id, { askedAt }] of recent) {
      if (Math.abs(now - askedAt) >= TRUSTED_FOR) recent.delete(id);
    }

    const asked = recent.get(key.id) ?? { askedAt: now, answer: check(workspace.chatId, key) };
    recent.set(key.id, asked);

    return asked.answer;
  };
}

/** What Telegram says now. Someone who has gone is noted as a leaver. */
export async function askAbout({ core, workspace }: Scope, userId: number): Promise<Standing> {
  const standing = (await core.askStanding?.(workspace.chatId, userId)) ?? "unreachable";
  if (standing === "gone") inWorkspace(core, workspace.id, (scope) => revokeLeaver(scope, userId));

  return standing;
}

/** The same, for a request that is made `patiently`. */
export function standingIn(scope: Scope, userId: number): Standing {
  return awaited(`standing ${scope.workspace.id} ${userId}`, () => askAbout(scope, userId));
}
