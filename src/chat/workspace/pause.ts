import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { requireInvited } from "../../engine/access/guests.ts";
import { noteSetting } from "../../engine/changes/last.ts";
import { defineOperation } from "../../engine/operation.ts";
import { isPaused } from "../../engine/pause.ts";
import { updateWorkspace } from "../../engine/scope.ts";
import { moveHeld } from "./holds.ts";

export const pauseWorkspace = defineOperation(
  "workspace.pause",
  z.object({ until: z.number().int() }),
  (scope, { until }): void => {
    requireInvited(scope);
    if (until <= scope.now) throw new UserError("That time has passed. Name a later one.");

    const pausedAt = isPaused(scope) ? scope.workspace.pausedAt : scope.now;
    updateWorkspace(scope, { pausedAt, pausedUntil: until });
    noteSetting(scope);
    moveHeld(scope);
  },
);

export const resumeWorkspace = defineOperation("workspace.resume", z.object({}), (scope): void => {
  requireInvited(scope);
  if (!isPaused(scope)) return;

  updateWorkspace(scope, { pausedUntil: scope.now });
  noteSetting(scope);
  moveHeld(scope);
});
