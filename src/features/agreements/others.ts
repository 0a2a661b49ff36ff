// The only way from one chat into another.
import type { Message } from "../../base/text/message.ts";
import { createWorkspace, workspaceOfUpdate } from "../../engine/chats.ts";
import { owe, quietHoursEnd, RANKS } from "../../engine/outbox/post.ts";
import { inLanguageOf, type Scope, scopeFor, updateWorkspace } from "../../engine/scope.ts";

/** A person's private chat has their id. */
export function chatOf({ core, saidAt }: Scope, chatId: number): Scope | undefined {
  const workspace = workspaceOfUpdate(core, chatId);

  return workspace && scopeFor(core, workspace, { saidAt });
}

/** A bot cannot write first, so what is sent to someone who never opened their chat waits until they do. */
export function chatFor(scope: Scope, userId: number): Scope {
  const known = chatOf(scope, userId);
  if (known) return known;

  const { core } = scope;
  const chat = { chatId: userId, isGroup: false, keeperId: userId, timezone: null };
  const theirs = scopeFor(core, createWorkspace(core, chat));
  updateWorkspace(theirs, { state: "unreachable" });

  return theirs;
}

export const isReachable = (scope: Scope, userId: number): boolean =>
  chatOf(scope, userId)?.workspace.state === "active";

/** Words a notice in that chat's language. In its quiet hours it makes no sound, unless it is urgent. */
export function tell(
  theirs: Scope,
  draw: (theirs: Scope) => Message,
  { isUrgent = false, topicId = null }: { isUrgent?: boolean; topicId?: number | null } = {},
): void {
  if (theirs.workspace.state === "closed") return;

  const drawn = inLanguageOf(theirs.core, theirs.workspace, () => draw(theirs));
  const message = { ...drawn, silent: !isUrgent && quietHoursEnd(theirs) !== null };
  const rank = isUrgent ? RANKS.normal : RANKS.other;

  owe(theirs, { kind: "notice", rank, topicId, payload: { type: "message", message } });
}
