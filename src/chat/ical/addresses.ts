import { eq } from "drizzle-orm";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { type Message, message } from "../../base/text/message.ts";
import { bold, dotted, lines } from "../../base/text/rich.ts";
import { phrase, t } from "../../base/text/t.ts";
import { type Key, keys } from "../../db/tables.ts";
import { findUser } from "../../engine/access/people.ts";
import { defineOperation } from "../../engine/operation.ts";
import { type Scope, timeContext } from "../../engine/scope.ts";
import { formatDay } from "../../language/format.ts";
import { newAddress, stopAddresses } from "./actions.ts";

const ADDRESSES = eq(keys.kind, "ical");

export const listAddresses = (scope: Scope): Key[] => scope.rows(keys).all(ADDRESSES);

/** Only a hash is stored, so an address cannot be shown again. A second app gets one of its own. */
export const addAddress = defineOperation(
  "ical.address",
  z.object({ group: z.string().nullable(), replace: z.boolean() }),
  (scope, { group, replace }): Key => {
    if (replace) scope.rows(keys).delete(ADDRESSES);
    if (scope.rows(keys).count(ADDRESSES) >= LIMITS.apiKeys) {
      throw new UserError(
        phrase("This chat has {most} calendar addresses. Replace them with one.", { most: LIMITS.apiKeys }),
      );
    }

    return scope
      .rows(keys)
      .insert({ kind: "ical", name: group, userId: scope.userId ?? 0, createdAt: scope.now });
  },
);

/** Returns how many there were. */
export const revokeAddresses = defineOperation("ical.revoke", z.object({}), (scope): number =>
  scope.rows(keys).delete(ADDRESSES),
);

export function addressesCard(scope: Scope): Message {
  const all = listAddresses(scope);
  const day = (at: number): string => formatDay(at, timeContext(scope));

  if (all.length === 0) {
    return message(t("📆 No calendar app can read this chat's reminders and deadlines now."), [
      newAddress.button(t("New address"), false),
    ]);
  }

  return message(
    lines(
      bold(t("📆 Addresses for calendar apps")),
      ...all.map(({ userId, createdAt, lastUsedAt }) =>
        dotted(
          `• ${t("made {day}", { day: day(createdAt) })}`,
          scope.workspace.isGroup && findUser(scope.core, userId)?.name,
          lastUsedAt === null ? t("never used") : t("used {day}", { day: day(lastUsedAt) }),
        ),
      ),
      t("I show each only once. Replace and Stop end all of these."),
    ),
    [newAddress.button(t("One more address"), false)],
    [newAddress.button(t("Replace"), true), stopAddresses.button(t("Stop"))],
  );
}
