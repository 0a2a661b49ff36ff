import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import { requireInvited } from "../../engine/access/guests.ts";
import { noteSetting } from "../../engine/changes/last.ts";
import { defineOperation } from "../../engine/operation.ts";
import { isPaused, isPausePlanned } from "../../engine/pause.ts";
import { updateWorkspace } from "../../engine/scope.ts";
import { moveHeld } from "./holds.ts";

export const pauseWorkspace = defineOperation(
  "workspace.pause",
  z.object({ from: z.number().int().optional(), until: z.number().int() }),
  (scope, { from = scope.now, until }): void => {
    requireInvited(scope);
    if (until <= scope.now) throw new UserError(phrase("That time has passed. Name a later one."));

    // A chat has one pause, so a second one on other days would silently replace the first.
    const startsLater = from > scope.now;
    if (startsLater ? isPaused(scope) : isPausePlanned(scope))
      throw new UserError(phrase("There is a pause already, and I keep one at a time. /resume ends it."));

    const pausedAt = isPaused(scope) ? scope.workspace.pausedAt : Math.max(from, scope.now);
    updateWorkspace(scope, { pausedAt, pausedUntil: until });
    noteSetting(scope);
    if (!startsLater) moveHeld(scope);
  },
);

export const resumeWorkspace = defineOperation("workspace.resume", z.object({}), (scope): void => {
  requireInvited(scope);
  if (!isPaused(scope) && !isPausePlanned(scope)) return;

  const pausedAt = Math.min(scope.workspace.pausedAt ?? 0, scope.now);
  updateWorkspace(scope, { pausedAt, pausedUntil: scope.now });
  noteSetting(scope);
  moveHeld(scope);
});
