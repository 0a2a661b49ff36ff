// Sentences that change a title or a priority.
import { MOVE, orders, type Rule, rename, statements } from "./rule.ts";

const PRIORITY = "priority|prio";

function ranked(priority: "high" | "normal" | "low", words: string): Rule[] {
  return orders(
    () => ({ kind: "priority", priority }),
    `${MOVE}|mark|flag|give {name} as|to|a|as_a? ${words} ${PRIORITY}?`,
    `${MOVE} the? ${PRIORITY} of|for|on {name} to ${words}`,
    `${MOVE} {name} ${PRIORITY} to? ${words}`,
  ).concat(statements(() => ({ kind: "priority", priority }), `{name}? is|is_now? ${words} ${PRIORITY}`));
}

export const RANKING = [
  ...ranked("high", "high|top|urgent|important|!high"),
  ...ranked("normal", "normal|medium|regular|!normal"),
  ...ranked("low", "low|!low"),
];

export const RENAMING = [
  ...orders(
    rename,
    "rename|retitle {name}? to|as|into|→|-> {text}",
    `${MOVE} the? name|title|text|wording to {text}`,
    `${MOVE} the? name|title|text|wording of|for|on {name} to {text}`,
    `${MOVE} {name} name|title|text to {text}`,
    `${MOVE} {name} to_say|to_read|say {text}`,
    "rename it|that|this {text}",
  ),
  ...statements(
    rename,
    "{name} should_be_called|should_be_named|is_now_called|should_say|should_read {text}",
  ),
];
