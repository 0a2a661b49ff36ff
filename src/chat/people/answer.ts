// Carries out a request once a name in it has been cleared up.

import { UserError } from "../../base/errors.ts";
import type { Message } from "../../base/text/message.ts";
import { phrase } from "../../base/text/t.ts";
import type { WhoQuestion } from "../../db/shapes/who.ts";
import { questions } from "../../db/tables.ts";
import { memberFinder, setNickname } from "../../engine/access/members.ts";
import { closeQuestion, findQuestion } from "../../engine/questions/question.ts";
import type { Scope } from "../../engine/scope.ts";
import { invitedFinder } from "../../features/agreements/names.ts";
import type { Who, Whom } from "../../language/whom.ts";
import { nextQuestion } from "../bulk/lines.ts";
import { applyEdit } from "../edits/apply.ts";
import { settleLine } from "../requests/reminders.ts";
import { addOneTask } from "../requests/tasks.ts";
import { agendaOf } from "./finding.ts";

/** `prefix` goes before a new item's title. */
function carryOut(scope: Scope, { request, saidAt }: WhoQuestion, whom: Whom, prefix = ""): Message[] {
  const asAsked = { ...scope, saidAt };

  switch (request.for) {
    case "reminder": {
      const { line, source, changing } = request;
      const reading = { ...line.reading, title: prefix + line.reading.title };

      return [settleLine(asAsked, { ...line, reading, whom }, source, changing)];
    }
    case "edit":
      return [
        applyEdit(scope, { kind: "task", id: request.taskId }, { ...whom, kind: "assign", how: request.how }),
      ];
    case "agenda":
      return [agendaOf(asAsked, whom, request.agenda)];
    case "task":
      return addOneTask(asAsked, request.text, request.source, { whom, prefix });
  }
}

/** With null, the name stands for no member, and is written before the title. */
export function answerWho(scope: Scope, questionId: number, who: Who[] | null): Message[] {
  const asked = findQuestion(scope, questionId, "who");
  const { whom, place } = asked;
  const named = whom.people[place];
  const people = whom.people.toSpliced(place, 1, ...(who ?? []));

  closeQuestion(scope, questionId);
  const prefix = !who && named?.is === "named" ? `${named.name}: ` : "";

  const answers = carryOut(scope, asked, { ...whom, people }, prefix);
  if (who && named?.is === "named") remember(scope, named.name, who);

  return [...answers, ...nextQuestion(scope)];
}

/** Only a name that fits nobody is kept. Which of two namesakes is meant may differ each time. */
function remember(scope: Scope, name: string, [who, another]: Who[]): void {
  const find = scope.workspace.isGroup ? memberFinder(scope) : invitedFinder(scope);
  const [id, other] = who?.is === "named" ? find(who.name) : who?.is === "picked" ? [who.userId] : [];

  if (id && !other && !another && find(name).length === 0) setNickname(scope, name, id);
}

/** The one answer that is for somebody other than who was asked. The request stays the asker's. */
export function answerAsSelf(scope: Scope, questionId: number): Message[] {
  const askerId = scope.rows(questions).get(questionId)?.userId;
  if (askerId === scope.userId)
    throw new UserError(
      phrase("That button is for them to press. If you mean yourself, pick your own name."),
    );

  return answerWho({ ...scope, userId: askerId ?? null }, questionId, [
    { is: "picked", userId: scope.userId ?? 0 },
  ]);
}
