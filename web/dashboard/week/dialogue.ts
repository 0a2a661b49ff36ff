// The dashboard keeps no open question. A form carries the labels that were picked, and each time that it is sent, the
// request is made again and the chat's questions are answered with them.

import type { Message } from "../../../src/base/text/message.ts";
import { chooseTime } from "../../../src/chat/actions.ts";
import { chooseStep } from "../../../src/chat/edits/actions.ts";
import { pickStep } from "../../../src/chat/edits/apply.ts";
import { choosePerson } from "../../../src/chat/people/actions.ts";
import { answerWho } from "../../../src/chat/people/answer.ts";
import { pickTime } from "../../../src/chat/questions/time.ts";
import { listeningQuestion, stopListening } from "../../../src/engine/questions/question.ts";
import type { Scope } from "../../../src/engine/scope.ts";

export interface Choice {
  label: string;
  /** The labels that lead to it and its own, one a line. */
  path: string;
  questionId: number;
  pick(): Message | undefined;
}

export interface Reply {
  /** The receipt, or else what it is about with the question on the last line. */
  text: string;
  isAsking: boolean;
  /** The answers to the question, or the other reading of an hour with no am or pm. */
  choices: Choice[];
  /** The path was offered for other words. */
  isAstray: boolean;
}

export function converse(scope: Scope, request: () => Message | undefined, path = ""): Reply {
  const wanted = path.split("\n").filter(Boolean);
  const picked: string[] = [];

  stopListening(scope);
  let reply = request();

  for (const label of wanted) {
    const choice = choicesIn(scope, reply, picked).find((each) => each.label === label);
    if (!choice) break;

    reply = choice.pick();
    picked.push(label);
  }

  const isAsking = listeningQuestion(scope) !== undefined;
  const lines = reply?.text.split("\n") ?? [];
  // What follows a question says how to answer it in a chat.
  const end = isAsking ? lines.findLastIndex((line) => line.startsWith("❓")) + 1 : 0;

  return {
    text: lines.slice(0, end || undefined).join("\n"),
    isAsking,
    choices: choicesIn(scope, reply, picked),
    isAstray: picked.length < wanted.length,
  };
}

function choicesIn(scope: Scope, reply: Message | undefined, picked: string[]): Choice[] {
  return (reply?.buttons ?? []).flat().flatMap(({ text: label, data }) => {
    const step = chooseStep.parse(data);
    const person = choosePerson.parse(data);
    const values = step ?? person ?? chooseTime.parse(data);
    if (!values) return [];

    const pick = (): Message | undefined =>
      person
        ? answerWho(scope, person[0], [{ is: "picked", userId: person[1] }])[0]
        : (step ? pickStep : pickTime)(scope, ...values);
    return { label, path: [...picked, label].join("\n"), questionId: values[0], pick };
  });
}
