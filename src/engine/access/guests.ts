import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import type { Scope } from "../scope.ts";
import { findUser } from "./people.ts";

/** A refusal because of who is asking. */
export class AccessError extends UserError {}

/** A member of an opened group whom the owner never invited. */
export function isGuest({ core, workspace, userId }: Scope): boolean {
  return workspace.isGroup && userId !== null && !findUser(core, userId);
}

/** A guest works with a group's items, but changes nothing about the group itself and takes nothing away. */
export function requireInvited(scope: Scope): void {
  if (isGuest(scope)) throw new AccessError(phrase("Only people whom the owner has invited can do that."));
}
