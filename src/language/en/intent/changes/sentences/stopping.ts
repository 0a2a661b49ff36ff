// Sentences that skip, pause, resume, end or delete.
import {
  ABOUT,
  DELETE,
  type EditOf,
  end,
  I,
  IS,
  looseStatements,
  MOVE,
  orders,
  STOP,
  statements,
  THE_LIST,
} from "./rule.ts";

const CANCEL =
  "cancel|cancle|cancell|call_off|scrap|nix|axe|scratch|ditch|forget|forget_about|never_mind|nevermind";
const PAUSE = "pause|suspend|disable|mute|silence|turn_off|switch_off|deactivate";
const RESUME =
  "resume|unpause|unskip|unmute|restart|enable|reenable|re-enable|reactivate|turn_on|switch_on|turn_back_on";
const STOP_REMINDING =
  "stop_reminding_me|quit_reminding_me|dont_remind_me|do_not_remind_me|no_need_to_remind_me";
const TIMES = "times|time|doses|dose|rings";

const skip: EditOf = ({ days, count }) => ({ kind: "skip", days, count });
const cancel: EditOf = ({ days }) => ({ kind: "cancel", days });
const pause: EditOf = ({ days }) => ({ kind: "pause", days });
const resume: EditOf = ({ day, days }) => ({ kind: "resume", days: day ? { from: day } : days });
const remove: EditOf = ({ days }) => (days ? { kind: "cancel", days } : { kind: "delete" });
/** "Stop it for a week" is a pause, but "stop it on Friday" is not. */
const stopAWhile: EditOf = ({ days }) => (days && !("on" in days) ? { kind: "pause", days } : undefined);

export const HOLIDAYS = [
  ...statements(
    ({ holidayLimit }) => ({ kind: "move", to: holidayLimit }),
    `${MOVE}|ring? {name}? ,? {holidayLimit}`,
  ),
  ...orders(
    ({ holidays }) => ({ kind: "resume", days: holidays }),
    "dont_skip|do_not_skip|stop_skipping {name}? {holidays}",
    "dont_skip|do_not_skip|stop_skipping {holidays} for {name}",
    `${RESUME} {name}? {holidays}`,
  ),
  ...orders(({ holidays }) => ({ kind: "skip", days: holidays }), "skip {holidays} for {name}"),
  ...statements(({ holidays }) => ({ kind: "skip", days: holidays }), "no {name} {holidays}"),
];

export const SKIPPING = [
  ...orders(
    skip,
    `skip {name}? for? the? next {count} ${TIMES}|ones?`,
    `skip {name} {count} ${TIMES}`,
    "skip the? next {count} {name}",
    "skip {name}? {days}",
  ),
  ...orders(() => ({ kind: "skip", count: 1 }), "skip {name}? the_next_one|next_one|the_next|next|next_time"),
  ...orders(skip, "skip {name}? once?"),
  ...statements(
    cancel,
    "theres|there_is|there_will_be|i_have? no {name} {days}",
    `${STOP_REMINDING} ${ABOUT} {name} {days}`,
    "im|i_am|were? not_going_to|not_doing {name} {days}",
    `{name} ${IS}? cancelled|canceled|called_off|is_off {days}?`,
    `${I}|they|theyve? cancelled|canceled {name} {days}?`,
  ),
  ...statements(skip, "im|i_am|were|ill? skipping|skip {name} {days}"),
];

export const PAUSING = [
  ...orders(
    pause,
    `${PAUSE} {name}? {days}`,
    `${PAUSE} {name}? for_now|for_a_while|for_a_bit|indefinitely|until_further_notice?`,
    "turn|switch {name} off {days}?",
    "put {name} on_hold|on_pause {days}?",
    `stop {name} for_now|for_a_while|for_a_bit`,
  ),
  ...orders(stopAWhile, `stop|hold|${STOP_REMINDING} ${ABOUT}? {name} {days}`),
  ...orders(
    resume,
    "unskip {name}? {days}",
    `${RESUME} {name} again? from|starting? {day}`,
    `${RESUME} {name} again?`,
    "turn|switch {name} on|back_on again?",
    "start {name} again",
    `start_reminding_me ${ABOUT} {name} again?`,
  ),
  ...statements(resume, "{name} is? back_on {days}?", "bring_back {name}"),
];

export const ENDING = [
  ...orders(
    end,
    `${STOP}|${STOP_REMINDING} ${ABOUT}? {name}? after {count} more? ${TIMES}`,
    `${STOP}|${STOP_REMINDING}|cancel ${ABOUT}? {name}? after {day}`,
    "end {name} {day}",
    `${STOP} {name} on|at|by|in {day}`,
    `${STOP}|${STOP_REMINDING} ${ABOUT}? {name}? now|anymore|any_more|again?`,
  ),
  ...statements(
    end,
    "the|my? last day|dose? of|for? {name} is {day}",
    "{day} is the|my last day|dose? of|for|on? {name}",
    "no_more {name} after {day}",
    "no_more {name}",
    "{name} ends|stops|finishes on|after? {day}",
    "{name} only? until|till {day} only",
    "i|we? dont|do_not need|want|have_to|need_to {name} anymore|any_more|after_all",
    "no_need to|for {name} anymore|any_more|after_all",
    "i|we? no_longer need|have_to|need_to {name}",
    "{name} is|are? no_longer_needed|not_needed_anymore|isnt_needed_anymore",
  ),
  ...orders(cancel, `${CANCEL} {name} {days}?`),
  ...orders(remove, `${DELETE} {name} from|off ${THE_LIST}`, `${DELETE} {name}? {days}?`),
  ...statements(remove, `take {name} off ${THE_LIST}`),
  ...looseStatements(cancel, "drop|clear|kill {name}"),
];
