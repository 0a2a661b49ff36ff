import { ringMessage } from "../cards/rings.ts";
import { reply } from "../outbox/post.ts";
import { contentsWithRun } from "../outbox/sent.ts";
import type { Scope } from "../workspaces/scope.ts";

/** Brings the message that rang up to date: the one that was pressed, or else the one on record. */
export function redrawRing(
  scope: Scope,
  runId: number,
  options: { pressed?: number | undefined; snoozeMenu?: boolean } = {},
): void {
  const contents = contentsWithRun(scope, runId);
  const row = contents[0]?.row;
  const messageId = options.pressed ?? row?.messageId;
  if (!row || !messageId) return;

  reply(
    scope,
    ringMessage(scope, contents, row.sentAt ?? scope.now, options.snoozeMenu ? runId : undefined),
    messageId,
  );
}
