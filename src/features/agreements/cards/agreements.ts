import { type Button, type Message, message } from "../../../base/text/message.ts";
import { bold, lines, paragraphs } from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import type { Agreement } from "../../../db/tables.ts";
import { undoButton } from "../../../engine/cards/outcome.ts";
import type { Change } from "../../../engine/changes/change.ts";
import type { Scope } from "../../../engine/scope.ts";
import { allowSender, declineSender } from "../actions.ts";
import { consentOf, listAgreements, requestCard } from "../consent.ts";
import { peopleAsked, personOf } from "../names.ts";

const MOST_LISTED = 40;

export function agreementReceipt(_scope: Scope, change: Change<"agreement">): Message {
  const { name, covers, status } = change.item;
  if (status === "asked") return requestCard(change.item);

  const values = { name: bold(name), status };
  const text =
    covers === "reminders"
      ? t.rich(
          "{status, select, agreed {🤝 {name} may set reminders for you. /reminders has them, and “stop reminders from {name}” ends this.} other {🚫 No reminders from {name}. Any that they set have stopped, and they can’t ask again. /agreements changes this.}}",
          values,
        )
      : t.rich(
          "{status, select, agreed {🤝 I will tell you when a reminder of {name}’s gets no answer. “Stop alerts from {name}” ends this.} other {🚫 No alerts from {name}, and they can’t ask again. /agreements changes this.}}",
          values,
        );

  return message(text, [undoButton(change)]);
}

export function agreementName({ covers, name }: Pick<Agreement, "covers" | "name">): string {
  return t("{covers, select, reminders {Reminders from {name}} other {Alerts from {name}}}", {
    covers,
    name,
  });
}

export function statusWords(status: string): string {
  return t("{status, select, agreed {agreed} declined {declined} other {not answered yet}}", { status });
}

/** What this person has asked of others. Nobody else is named. */
export function askedOfOthers(scope: Scope): string[] {
  return peopleAsked(scope).flatMap((id) =>
    (["reminders", "alerts"] as const).flatMap((covers) => {
      const status = consentOf(scope, scope.workspace.chatId, id, covers);
      if (status === "none" || status === "gone") return [];

      return t("{covers, select, reminders {Reminders to {name}} other {Alerts to {name}}} · {status}", {
        covers,
        name: personOf(scope, id).name,
        status: statusWords(status),
      });
    }),
  );
}

function buttonsFor({ id, name, covers, status }: Agreement): (Button | false)[] {
  const values = { covers, name };

  return [
    status !== "agreed" &&
      allowSender.button(
        t("Allow {name}’s {covers, select, reminders {reminders} other {alerts}}", values),
        id,
      ),
    status !== "declined" &&
      declineSender.button(
        t("Stop {name}’s {covers, select, reminders {reminders} other {alerts}}", values),
        id,
      ),
  ];
}

export function agreementsCard(scope: Scope): Message {
  if (scope.workspace.isGroup) return message(t("Send me /agreements in a private chat."));

  const own = listAgreements(scope, {}).slice(-MOST_LISTED);
  const asked = askedOfOthers(scope).slice(-MOST_LISTED);
  if (own.length + asked.length === 0)
    return message(
      t(
        "No agreements yet. Try “remind Bo at 2pm to fetch the parcel”, or add “and tell Bo if I haven't after 30 minutes” to a reminder.",
      ),
    );

  return message(
    paragraphs(
      own.length > 0 &&
        lines(
          bold(t("🤝 What others may send you")),
          ...own.map((each) => `• ${agreementName(each)} · ${statusWords(each.status)}`),
        ),
      asked.length > 0 &&
        lines(bold(t("📨 What you have asked of others")), ...asked.map((line) => `• ${line}`)),
    ),
    ...own.map(buttonsFor),
  );
}
