// A member who lives on another clock than the group.
import { eq } from "drizzle-orm";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { type Message, message } from "../../base/text/message.ts";
import { phrase, t } from "../../base/text/t.ts";
import { members, tasks } from "../../db/tables.ts";
import { memberName, memberZone } from "../../engine/access/members.ts";
import { receipt } from "../../engine/changes/hooks.ts";
import { findItem } from "../../engine/changes/items.ts";
import { noteSetting } from "../../engine/changes/last.ts";
import { defineOperation } from "../../engine/operation.ts";
import type { Scope } from "../../engine/scope.ts";
import { setClock, soleAssignee, untoldZone } from "../../features/agreements/clocks.ts";
import { chooseOwnZone } from "../../features/people/actions.ts";
import type { ReminderInput } from "../../features/reminders/operations.ts";
import type { ReminderLine } from "../../language/intent.ts";
import { zoneSchema } from "../../time/zone-schema.ts";
import type { ZoneMatch } from "../../time/zones/search.ts";
import { zoneLabel } from "../../time/zones.ts";
import { chooseZone } from "../actions.ts";
import { type Addressed, onClock } from "./elsewhere.ts";

export function askWhoseZone(found: ZoneMatch[]): Message {
  return message(
    t("❓ Is that your own time zone, or the whole group’s? Nothing is changed yet."),
    ...found.flatMap(({ zone, label }) => [
      [chooseOwnZone.button(t("For me: {zone}", { zone: label }), zone)],
      [chooseZone.button(t("For the group: {zone}", { zone: label }), zone)],
    ]),
  );
}

export const setOwnZone = defineOperation(
  "member.timezone",
  z.object({ timezone: zoneSchema }),
  (scope, { timezone }): Message => {
    const userId = scope.userId ?? 0;

    scope.rows(members).updateAll(eq(members.userId, userId), { timezone });
    noteSetting(scope);

    return message(
      t(
        "🌍 {name} is on {zone} time here, and “remind me” now uses that clock. What is already set keeps its time.",
        {
          name: memberName(scope, userId),
          zone: zoneLabel(timezone),
        },
      ),
    );
  },
);

/** The press is what lets the group know the private zone. */
export function moveToOwnClock(scope: Scope, id: number): Message {
  if (soleAssignee(findItem(scope, "task", id).assignment) !== scope.userId)
    throw new UserError(phrase("That button is for the person whom the reminder is for."));

  const timezone = untoldZone(scope);
  if (timezone) setOwnZone(scope, { timezone });

  return receipt(scope, setClock(scope, { id, isTheirs: true }));
}

/** In a group, "me" and "my time" are on the speaker's clock, and "his time" on that person's. */
export function onMembersClock(scope: Scope, line: ReminderLine, input: ReminderInput): Addressed {
  const { isTheirClock, isOwnClock } = line;
  const isFor = soleAssignee(input.assignment ?? scope.rows(tasks).get(input.id ?? 0)?.assignment);
  const userId = (isTheirClock ? isFor : isOwnClock || isFor === scope.userId ? scope.userId : null) ?? 0;
  const zone = memberZone(scope, userId);

  if (!zone && (isTheirClock || (isOwnClock && untoldZone(scope))))
    throw new UserError(
      phrase(
        "I don’t know {name}’s time zone here, so nothing is set. They can tell me with /timezone, or you can name it: “9am New York time”.",
        { name: memberName(scope, userId) },
      ),
    );

  return zone ? onClock(scope, line, input, zone) : { reading: line.reading, input };
}
