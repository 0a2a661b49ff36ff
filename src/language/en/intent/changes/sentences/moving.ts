// Sentences that give something a new time.
import { negated, ONE } from "../../../../time/lengths.ts";
import { repeats } from "../../../../time/parts.ts";
import {
  ABOUT,
  DELETE,
  type EditOf,
  end,
  hints,
  I,
  IS,
  looseOrders,
  looseStatements,
  MOVE,
  orders,
  rename,
  STOP,
  statements,
} from "./rule.ts";

const RESCHEDULE = "reschedule|resched|reschedual|rescedule|rebook|rearrange";
const POSTPONE =
  "postpone|pospone|delay|defer|snooze|extend|push|bump|roll|carry|roll_over|carry_over|push_back|push_out|put_off|put_back|move_back";
const ADVANCE = "bring_forward|pull_forward|move_up|prepone";
const MOVED = "moved|changed|rescheduled|shifted|switched|rebooked|brought_forward|moved_up";
const POSTPONED = "postponed|delayed|pushed|pushed_back|put_off|put_back|moved_back|extended|bumped";
const TO = "to|till|til|until|for|into|→|->";
const GOT_IN_TOUCH = "rang|called|phoned|texted|emailed";
const NO_ANSWER = "didnt_answer|did_not_answer|didnt_pick_up|no_answer|was_busy|not_answering|isnt_answering";

const move: EditOf = ({ time, clearTime, corrected }) => ({
  kind: "move",
  to: time ?? clearTime ?? corrected,
});
const repeat: EditOf = ({ time }) => (time && repeats(time) ? { kind: "move", to: time } : undefined);
const postpone: EditOf = ({ time, clearTime }) => ({ kind: "move", to: time ?? clearTime, reach: "either" });
const later: EditOf = ({ length }) => length && { kind: "shift", by: length };
const earlier: EditOf = ({ length }) => length && { kind: "shift", by: negated(length) };

export const MOVING = [
  ...orders(
    ({ length }) => length && { kind: "shift", by: length, reach: "one" },
    "snooze {name}? by|for? {length}",
  ),
  ...orders(({ time }) => ({ kind: "move", to: time, reach: "one" }), `snooze {name}? ${TO}? {time}`),
  ...orders(
    earlier,
    `${MOVE}|${RESCHEDULE}|bring|pull|push {name} to|by? {length} earlier|sooner|early`,
    `${MOVE}|${RESCHEDULE} {name} earlier|sooner|up by? {length}`,
    "bring|pull {name} forward|forwards|up by? {length}",
    "bring|pull {name} {length} forward",
    `${ADVANCE} {name} by? {length}`,
  ),
  ...orders(
    later,
    `${MOVE}|${RESCHEDULE}|${POSTPONE} {name} to|by? {length} later|back`,
    `${MOVE}|${POSTPONE} {name} back|later|off|out by|for? {length}`,
    `${POSTPONE} {name}? by|for? {length}`,
    `move|shift|${RESCHEDULE} {name} by {length}`,
  ),
  ...orders(
    postpone,
    `${POSTPONE} {name}? back|out|over? ${TO} {time}`,
    `put {name} off|back ${TO} {time}`,
    "leave {name} till|til|until|for {time}",
    "give_me till|til|until {time} for|on|to_finish|to_do {name}",
    "postpone|delay|defer {name} {clearTime}",
  ),
  ...orders(
    move,
    `${MOVE}|${RESCHEDULE}|${ADVANCE}|bring|pull {name}? back|forward|up|over? ${TO} {time}`,
    `${RESCHEDULE} {name} {clearTime}`,
    `${MOVE} {name} due|repeat|ring {time}`,
    `${MOVE}|do {name} {clearTime} instead`,
  ),
  ...looseOrders(move, `${MOVE}|push|bump {name} {clearTime}`),
  ...statements(
    later,
    "give {name} {length}",
    "give_me|i_need|need {length} for|on|with|to_finish|to_do {name}",
  ),
  ...orders(
    ({ text }) =>
      /^(?:next|following) day$|^day after$/i.test(text ?? "") ? { kind: "shift", by: ONE.days } : undefined,
    `${MOVE}|${RESCHEDULE}|${POSTPONE} {name} to_the {text}`,
  ),
  ...looseOrders(later, "move|shift {name} {length}"),
  ...statements(
    earlier,
    `{name} ${IS}? ${MOVED}|now? {length} earlier`,
    `{name} ${IS}? brought_forward by? {length}`,
  ),
  ...statements(
    later,
    `{name} ${IS}? ${MOVED}|now? {length} later`,
    `{name} ${IS}? ${POSTPONED} by|for? {length}`,
  ),
  ...statements(postpone, `{name} ${IS}? ${POSTPONED} ${TO} {time}`),
  ...statements(
    move,
    `{name} ${IS}? now? ${MOVED} ${TO} {time}`,
    `${I}|they|theyve? ${MOVED}|${POSTPONED} {name} ${TO} {time}`,
    "{name} is_now|are_now|is_actually|should_be|will_now_be due? {time}",
    "{name} is|are|will_be due? {time} now|instead",
    `{name} needs_to|has_to|should move|go ${TO} {time}`,
    "{name} isnt_due|is_not_due|not_due till|til|until {time} now|anymore?",
    "{name} can_wait till|til|until {time}",
    "{name} now due? {clearTime}",
    `{name} ${GOT_IN_TOUCH} ,|-|and? its_now|it_is_now|its_moved_to|moved_to|moved_it_to {time}`,
    `{name} ${GOT_IN_TOUCH} ,|-|and? its|it_is {time} now|instead`,
    `remind_me ${ABOUT} {name} {clearTime} instead`,
    "ill|i_will|well? do? {name} {clearTime} instead",
    "{name} {clearTime} now",
    "{name} is|are? due? {corrected}",
    "new time|date|deadline for {name} is? {time}",
  ),
  ...statements(
    ({ time }) => ({ kind: "move", to: time, reach: "one" }),
    `{name} ${NO_ANSWER} ,|-? so? try|call|ring|remind_me again {time}`,
    "{name} is|are {time} this_week|this_time",
  ),
  ...statements(repeat, "repeat|do {name}? {time}", "{time}"),
  ...looseStatements(move, "{name} to|→|-> {time}", "{name} is_due|due {time}"),
];

const DOSE = "dose|reminder|ring|one|time";

export const HOURS = [
  ...statements(({ hour }) => ({ kind: "cancel", on: hour }), "drop the|my {hour} {name}"),
  ...statements(
    ({ hour }) => ({ kind: "move", to: hour, hours: "add" }),
    `add a|an|another? {hour} ${DOSE}? to|for|of {name}`,
    `add a|another ${DOSE} {hour} to|for {name}`,
    `add a|another ${DOSE} to|for|of {name} {hour}`,
    "add {hour} too|as_well?",
    "take? {name} {hour} too|as_well",
  ),
  ...statements(
    ({ hour }) => ({ kind: "move", to: hour, hours: "keep" }),
    `only take|do|ring|remind_me ${ABOUT}? {name} {hour}`,
  ),
  ...orders(
    ({ hour }) => ({ kind: "end", on: hour }),
    `${DELETE}|drop|take the? {hour} ${DOSE}? from|off {name}`,
  ),
];

const onWeekdays: EditOf = ({ newHour, weekly }) => ({ kind: "move", to: newHour, on: weekly });

export const WEEKDAYS = [
  ...orders(onWeekdays, `{weekly} ,? ${MOVE} {name} to? {newHour}`),
  ...statements(onWeekdays, "{weekly} ,? {name} is|are {newHour}", "{name} is|are {newHour} {weekly}"),
  ...orders(
    ({ length, weekly }) => length && { kind: "shift", by: negated(length), on: weekly },
    `${MOVE} {name} by? {length} earlier {weekly}`,
  ),
  ...orders(
    ({ length, weekly }) => length && { kind: "shift", by: length, on: weekly },
    `${MOVE}|push {name} by? {length} later {weekly}`,
  ),
];

/** The new time is missing or cannot be read, so it is asked for. */
export const UNFINISHED = [
  ...orders(
    move,
    `move|change|${RESCHEDULE}|${ADVANCE} {name} earlier|later|back|forward?`,
    "bring {name} forward",
  ),
  ...orders(postpone, `postpone|delay|defer|snooze|push_back|put_off {name}`, "push|put {name} back|off"),
  // "Forward" is earlier to some people and later to others.
  ...orders(move, "move|push|shift {name} forward by? {length}"),
  ...hints(end, `${STOP} {name} {day}`),
  ...hints(rename, "change {name} to {text}", "call_it {text}"),
  ...looseOrders(move, `move|${RESCHEDULE}|postpone|push {name} ${TO} {text}`),
  ...hints(move, "{name} is|are? due? {clearTime}"),
];
