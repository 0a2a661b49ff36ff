import { nextOccurrence } from "../../src/time/occurrences.ts";
import { DAY, MINUTE } from "../../src/time/units.ts";
import { chatIdOf, ZONE } from "./chats.ts";

const TITLES = [
  "Pay rent",
  "Call Dana about the contract",
  "Take the tablets",
  "Bins out",
  "Renew the passport",
  "Stretch",
  "Send the invoice for March",
];
const RULES = ["FREQ=DAILY", "FREQ=WEEKLY;BYDAY=MO", "FREQ=MONTHLY;BYMONTHDAY=1"];

/** Returns the function that stores one reminder with its timer and its change, as the bot does. */
export function reminderWriter(db) {
  const task = db.prepare(`
    insert into tasks (workspace_id, created_at, said_at, timing, title, priority, due_at, source_message_id, source_line)
    values (?, ?, ?, ?, ?, ?, ?, ?, ?)`);
  const timer = db.prepare(
    "insert into timers (workspace_id, kind, subject_id, due_at) values (?, 'task', ?, ?)",
  );
  const change = db.prepare(
    "insert into changes (workspace_id, kind, item_id, before, user_id, created_at) values (?, 'task', ?, ?, ?, ?)",
  );

  return ({ chat, title, priority, dueAt, timing = { kind: "once", at: dueAt }, messageId = null }) => {
    const now = Date.now();
    const line = messageId && `remind me on Friday at 9am to ${title}`;
    const id = task.run(
      chat,
      now,
      now,
      JSON.stringify(timing),
      title,
      priority,
      dueAt,
      messageId,
      line,
    ).lastInsertRowid;

    timer.run(chat, id, dueAt);
    change.run(chat, id, JSON.stringify({ deletedAt: now }), chatIdOf(chat), now);
  };
}

/** Seven in ten ring once, within a year, and the rest repeat. None is due for two days, so the cache lasts. */
export function seedReminders(db, { size, chats }) {
  const write = reminderWriter(db);
  const from = (Math.floor(Date.now() / DAY) + 3) * DAY;
  const repeats = Array.from({ length: 499 }, (_, index) => repeatFrom(from + index * 75 * MINUTE, index));

  for (let index = 0; index < size; index++) {
    const scattered = Math.imul(index + 1, 2_654_435_761) >>> 8;
    const once = { dueAt: from + (scattered % (365 * 288)) * 5 * MINUTE };

    write({
      chat: (index % chats) + 1,
      title: `${TITLES[index % TITLES.length]} ${Math.floor(index / chats) + 1}`,
      // Far above the ids that the stand-in will give.
      messageId: 1_000_000 + index,
      priority: scattered % 13 === 0 ? "high" : "normal",
      ...(scattered % 10 < 7 ? once : repeats[index % repeats.length]),
    });
  }
}

function repeatFrom(start, index) {
  const date = new Date(start);
  const stamp = date.toISOString().replace(/[-:]|\..*/g, "");
  const rule = `${RULES[index % RULES.length]};BYHOUR=${date.getUTCHours()};BYMINUTE=${date.getUTCMinutes()}`;
  const timing = { kind: "rrule", rrule: `DTSTART:${stamp}\nRRULE:${rule}` };

  return { timing, dueAt: nextOccurrence(timing, ZONE, Date.now()) };
}
