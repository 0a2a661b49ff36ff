// Sentences that say that something is done.
import { type EditOf, I, IS, looseStatements, orders, statements, THE_LIST } from "./rule.ts";

const DONE = "done|finished|complete|completed|sorted|handled|taken_care_of|dealt_with";
const ALREADY = "just|already|finally|now|all";
const LATELY = "now|already|finally|just_now|earlier|at_last|too";

const finish: EditOf = ({ past }) => (past ? { kind: "finish", on: past } : { kind: "finish" });

export const FINISHING = [
  ...orders(
    finish,
    `mark|set|tick|flag {name} as|to? ${DONE}`,
    `mark_done|mark_as_done|tick_off|check_off|cross_off|cross_out|mark_off {name}`,
    `tick|check|cross|mark|strike {name} off ${THE_LIST}?`,
    "complete|finish|tick {name}",
  ),
  ...statements(
    finish,
    `{name}? ${IS}|,|-? ${ALREADY}? ${DONE} ${LATELY}?`,
    `${I}|im|i_am? ${ALREADY}? ${DONE}|took_care_of|wrapped_up with|,|-? {name} ${LATELY}?`,
    `${I}|just|already|finally ${ALREADY}? did {name} ${LATELY}?`,
    `${I}? ${ALREADY}? got {name} ${DONE} ${LATELY}?`,
    `did {thing} ${LATELY}?`,
    `${I}? ${ALREADY}? {did} {name} ${LATELY}?`,
    `{name} ${IS}? ${ALREADY}? {got} ${LATELY}?`,
  ),
  ...statements(finish, `{name} ${IS}? ${ALREADY}? ${DONE} {past}`, `{name} ${IS}? ${ALREADY}? {got} {past}`),
  ...statements(
    () => ({ kind: "finish", which: "next" }),
    `${I}? ${ALREADY}? {did} {name} early|ahead_of_time|in_advance|a_bit_early`,
    `{name} ${IS}? ${DONE}|taken early`,
  ),
  ...statements(finish, `${I}? ${ALREADY}? {did} {name} late|a_bit_late`),
  ...looseStatements(finish, "close {name}"),
];
