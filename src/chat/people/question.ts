// The question of who a name is. It keeps the whole request, which answer.ts then carries out.
import { inRows, type Message, message } from "../../base/text/message.ts";
import { bold, italic, lines } from "../../base/text/rich.ts";
import { t } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import type { WhoRequest } from "../../db/shapes/who.ts";
import { memberName, presentMembers } from "../../engine/access/members.ts";
import { ask } from "../../engine/questions/question.ts";
import type { Scope } from "../../engine/scope.ts";
import type { Whom } from "../../language/whom.ts";
import { dismissQuestion } from "../actions.ts";
import { choosePerson, chooseSelf, keepName } from "./actions.ts";
import { doubtAbout, pinned } from "./whom.ts";

const MOST_OFFERED = 12;

/** Null when each name fits one member. */
export function askWho(scope: Scope, whom: Whom, request: WhoRequest, title?: string): Message | null {
  const doubt = doubtAbout(scope, whom);
  if (!doubt) return null;

  const { place, fitting } = doubt;
  const name = oneLine(doubt.name, 40);
  const id = ask(
    scope,
    { kind: "who", whom: pinned(scope, whom), place, request, saidAt: scope.saidAt },
    true,
  );

  const isUnknown = fitting.length === 0;
  const offered = isUnknown ? presentMembers(scope, MOST_OFFERED).map(({ userId }) => userId) : fitting;
  const buttons = offered
    .slice(0, MOST_OFFERED)
    .map((userId) => choosePerson.button(memberName(scope, userId), id, userId));
  const isNew = request.for === "reminder" || request.for === "task";

  return message(
    lines(
      title && bold(oneLine(title, 200)),
      isUnknown
        ? t("❓ Who is “{name}”? I know only people whom I have seen here.", { name })
        : t("❓ Which “{name}”?", { name }),
      italic(
        isNew
          ? t("Not set yet. Pick one, or reply to this with a mention of them.")
          : t("Pick one, or reply to this with a mention of them."),
      ),
    ),
    ...inRows(buttons, 3),
    isUnknown &&
      request.for !== "agenda" && [
        chooseSelf.button(t("I am {name}", { name }), id),
        isNew && !whom.turns && keepName.button(t("Just write the name"), id),
      ],
    [dismissQuestion.button(t("Cancel"), id)],
  );
}
