// A private chat's request that names someone other than its sender.
import { UserError } from "../../base/errors.ts";
import { type Message, message } from "../../base/text/message.ts";
import { bold, italic, lines } from "../../base/text/rich.ts";
import { phrase, t } from "../../base/text/t.ts";
import { folded, oneLine, wordsIn } from "../../base/text/words.ts";
import type { WhoQuestion, WhoRequest } from "../../db/shapes/who.ts";
import { ask } from "../../engine/questions/question.ts";
import type { Scope } from "../../engine/scope.ts";
import { chooseRecipient } from "../../features/agreements/actions.ts";
import { namesakeLabels } from "../../features/agreements/cards/lines.ts";
import { zoneOfRecipient } from "../../features/agreements/fate.ts";
import { contactsOf, invitedNamed, personOf } from "../../features/agreements/names.ts";
import { checkRecipient } from "../../features/agreements/sending.ts";
import type { ReminderInput } from "../../features/reminders/operations.ts";
import type { ReminderLine } from "../../language/intent.ts";
import { dismissQuestion } from "../actions.ts";
import { readReminderLines } from "../requests/lines.ts";
import { keepName } from "./actions.ts";
import { requestContext } from "./whom.ts";

type Request = Extract<WhoRequest, { for: "reminder" }>;
export type Addressed = { reading: ReminderLine["reading"]; input: ReminderInput };

/** The request as one for that person's chat, or the question of who they are. */
export function addressElsewhere(scope: Scope, request: Request, input: ReminderInput): Addressed | Message {
  const { line } = request;
  const [who] = line.whom?.people ?? [];
  const own = { reading: line.reading, input };
  if (who?.is !== "named" && who?.is !== "picked") return own;

  const [id, other] = who.is === "named" ? invitedNamed(scope, who.name) : [who.userId];
  if (who.is === "named" && (id === undefined || other !== undefined))
    return askWhom(scope, request, who.name, input.title);
  if (id === undefined || id === scope.workspace.chatId) return own;
  if (who.is === "picked") checkPick(scope, line, id);
  if (input.id === undefined) checkRecipient(scope, id);

  const zone = line.isTheirClock ? zoneOfRecipient(scope, id) : null;
  if (!zone) return { ...own, input: { ...input, sendTo: { id, theirClock: line.isTheirClock } } };

  return onClock(scope, line, { ...input, sendTo: { id } }, zone);
}

/** The line is read again, as their 2pm may be on another day. */
export function onClock(scope: Scope, line: ReminderLine, input: ReminderInput, zone: string): Addressed {
  const [theirs = line] = readReminderLines(line.line, { ...requestContext(scope), zone }, true);
  return { reading: theirs.reading, input: { ...input, timezone: zone } };
}

/** A button's data can be forged, so it reaches only someone whom the request names, or who is a contact. */
function checkPick(scope: Scope, { line }: ReminderLine, id: number): void {
  const [first = ""] = wordsIn(folded(personOf(scope, id).name));

  if (!wordsIn(folded(line)).includes(first) && !contactsOf(scope).includes(id))
    throw new UserError(phrase("That button is out of date."));
}

/** Those whom the name fits or, with none, those who have already agreed. Nobody else is shown. */
function offered(scope: Scope, name: string): number[] {
  const fitting = invitedNamed(scope, name);

  return fitting.length > 0 ? fitting : contactsOf(scope);
}

export function recipientAt(scope: Scope, { whom }: WhoQuestion, index: number): number {
  const [who] = whom.people;
  const id = who?.is === "named" && !scope.workspace.isGroup ? offered(scope, who.name)[index] : undefined;
  if (id === undefined) throw new UserError(phrase("That button is out of date."));

  return id;
}

function askWhom(scope: Scope, request: Request, typed: string, title: string | undefined): Message {
  const whom = { people: [{ is: "named" as const, name: typed }] };
  const id = ask(scope, { kind: "who", whom, place: 0, request, saidAt: scope.saidAt }, true);
  const name = oneLine(typed, 40);

  return message(
    lines(
      title && bold(oneLine(title, 200)),
      invitedNamed(scope, typed).length > 0
        ? t("❓ Which “{name}”?", { name })
        : t(
            "❓ Who is “{name}”? I can remind people who are invited and have written to me, by their first name in Telegram.",
            { name },
          ),
      italic(t("Not set yet. Pick one, or type their name.")),
    ),
    ...namesakeLabels(scope, offered(scope, typed), "reminders").map((label, index) => [
      chooseRecipient.button(label, id, index),
    ]),
    [keepName.button(t("Remind me instead"), id), dismissQuestion.button(t("Cancel"), id)],
  );
}
