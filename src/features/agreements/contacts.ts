// Who is told when a reminder gets no answer, and whether they may be.

import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { phrase, translatable } from "../../base/text/t.ts";
import type { Alert, Person } from "../../db/shapes/crossing.ts";
import { textSchema } from "../../db/shapes/fields.ts";
import type { Task } from "../../db/tables.ts";
import { requireInvited } from "../../engine/access/guests.ts";
import { isMember } from "../../engine/access/members.ts";
import type { Scope } from "../../engine/scope.ts";
import { MINUTE } from "../../time/units.ts";
import { askConsent, type Consent, consentOf } from "./consent.ts";
import { askerOf, invitedNamed, personOf } from "./names.ts";
import { twinOf } from "./twins.ts";

const USUAL_WAIT = 30;
const BAD_WAIT = translatable("Say how long to wait, from a minute to a day, such as “after 30 minutes”.");

export const alertInput = z.object({
  name: textSchema("name", LIMITS.nameLength)
    .nullable()
    .describe("An invited person’s first name. Null is you"),
  minutes: z
    .int(BAD_WAIT)
    .min(1, BAD_WAIT)
    .max(1440, BAD_WAIT)
    .optional()
    .describe("30 unless it has a wait"),
  pick: z.int().min(0).optional().describe("Which of several with that name, from 0"),
});

export type AlertInput = z.infer<typeof alertInput>;

/** What is stored for that wish. The person is asked for their agreement if they have not been. */
export function alertFrom(scope: Scope, wish: AlertInput | null, task: Partial<Task>): Alert | null {
  const { sentTo, sentBy, alert: old } = task;
  if (sentBy && old?.by.id === sentBy.id)
    throw new UserError(
      phrase("{name} set this reminder and its alert. You can delete it, or end that in /agreements.", {
        name: sentBy.name,
      }),
    );
  if (!wish) return null;

  requireInvited(scope);
  const by = askerOf(scope);
  const fitting = wish.name === null ? [by] : invitedNamed(scope, wish.name).map((id) => personOf(scope, id));
  const named = wish.pick === undefined && fitting.length > 1 ? undefined : fitting[wish.pick ?? 0];
  const isSelf = named?.id === by.id;

  if (sentTo && !isSelf)
    throw new UserError(phrase("Only you can be told about a reminder that you set for someone else."));
  if (isSelf && !sentTo && !scope.workspace.isGroup)
    throw new UserError(phrase("Name someone else to tell. To be asked again yourself, say “nag me”."));
  if (named && !isSelf) askConsent(scope, by, named.id, "alerts");

  return {
    name: named?.name ?? wish.name ?? by.name,
    toId: named?.id ?? null,
    by,
    afterMs: wish.minutes ? wish.minutes * MINUTE : (old?.afterMs ?? USUAL_WAIT * MINUTE),
  };
}

/** It is worked out anew each time, and trusts nothing that an import could have written. */
export function consentToAlert(scope: Scope, task: Task): Consent {
  const { alert, sentTo, sentBy } = task;
  if (!alert?.toId) return "none";
  if (sentTo) return "agreed";

  const { isGroup, chatId } = scope.workspace;
  if (sentBy?.id === alert.toId && twinOf(scope, task)?.task.alert)
    return consentOf(scope, sentBy.id, chatId, "reminders");
  if (isGroup ? !isMember(scope, alert.by.id) : alert.by.id !== chatId) return "gone";

  const consent = consentOf(scope, alert.by.id, alert.toId, "alerts");
  return consent !== "gone" && alert.toId === alert.by.id ? "agreed" : consent;
}

/** The agreement may be gone, as after an import, and the alert would then never come. */
export function askIfUnasked(scope: Scope, task: Task): void {
  const { alert, sentBy } = task;

  if (alert?.toId && alert.toId !== sentBy?.id && consentToAlert(scope, task) === "none")
    askConsent(scope, personOf(scope, alert.by.id), alert.toId, "alerts");
}

/** The person who may be told now. */
export function contactOf(scope: Scope, task: Task): Person | undefined {
  const { alert } = task;

  return alert?.toId && consentToAlert(scope, task) === "agreed"
    ? { id: alert.toId, name: alert.name }
    : undefined;
}
