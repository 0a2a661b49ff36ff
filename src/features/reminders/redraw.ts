import { reply } from "../../engine/outbox/post.ts";
import { contentsWithRun } from "../../engine/outbox/sent.ts";
import type { Scope } from "../../engine/scope.ts";
import { ringMessage } from "./cards/rings.ts";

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

  const choosingFor = options.snoozeMenu ? runId : undefined;
  reply(scope, ringMessage(scope, contents, row.sentAt ?? scope.now, choosingFor), messageId);
}
