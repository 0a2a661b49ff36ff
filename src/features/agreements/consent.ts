import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { type Message, message } from "../../base/text/message.ts";
import { bold, italic, lines } from "../../base/text/rich.ts";
import { t } from "../../base/text/t.ts";
import type { Person } from "../../db/shapes/crossing.ts";
import { type Agreement, agreements } from "../../db/tables.ts";
import { findUser } from "../../engine/access/people.ts";
import type { Change } from "../../engine/changes/change.ts";
import { changeItem, findItem } from "../../engine/changes/items.ts";
import { byId, defineOperation } from "../../engine/operation.ts";
import type { Scope } from "../../engine/scope.ts";
import { allowSender, declineSender } from "./actions.ts";
import { chatFor, chatOf, tell } from "./others.ts";

export type Covers = Agreement["covers"];

/** `none`: not asked. `gone`: one of the two is no longer invited. */
export type Consent = Agreement["status"] | "none" | "gone";

export function agreementWith(scope: Scope, senderId: number, covers: Covers): Agreement | undefined {
  return scope.rows(agreements).first(and(eq(agreements.senderId, senderId), eq(agreements.covers, covers)));
}

export function consentOf(scope: Scope, fromId: number, toId: number, covers: Covers): Consent {
  if (!findUser(scope.core, fromId) || !findUser(scope.core, toId)) return "gone";

  const theirs = chatOf(scope, toId);
  return (theirs && agreementWith(theirs, fromId, covers)?.status) ?? "none";
}

/** A person is asked once. The request holds none of the sender's text. */
export function askConsent(scope: Scope, from: Person, toId: number, covers: Covers): void {
  if (consentOf(scope, from.id, toId, covers) !== "none") return;

  const theirs = chatFor(scope, toId);
  const request = theirs
    .rows(agreements)
    .insert({ senderId: from.id, name: from.name, covers, status: "asked", createdAt: scope.now });

  tell(theirs, () => requestCard(request));
}

export function requestCard({ id, name, covers }: Agreement): Message {
  const values = { name: bold(name) };
  const text =
    covers === "reminders"
      ? lines(
          t.rich("🤝 {name} would like to set reminders for you.", values),
          t(
            "They ring here. {name} sees what becomes of them, and your time zone, and nothing else of yours.",
            { name },
          ),
        )
      : lines(
          t.rich("🤝 {name} would like me to tell you when a reminder gets no answer.", values),
          t("Such an alert comes at any hour, also at night and while this chat is paused."),
        );

  return message(lines(text, italic(t("I ask only once. /agreements changes your answer at any time."))), [
    allowSender.button(t("Agree"), id),
    declineSender.button(t("Decline"), id),
  ]);
}

export const answerRequest = defineOperation(
  "agreement.answer",
  byId.extend({ agrees: z.boolean() }),
  (scope, { id, agrees }): Change<"agreement"> =>
    changeItem(scope, "agreement", findItem(scope, "agreement", id), {
      status: agrees ? "agreed" : "declined",
    }),
);

export const listAgreements = defineOperation("agreement.list", z.object({}), (scope): Agreement[] =>
  scope
    .rows(agreements)
    .all()
    .filter(({ senderId }) => findUser(scope.core, senderId)),
);
