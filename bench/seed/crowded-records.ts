import { LIMITS } from "../../src/base/limits.ts";
import { DAY, HOUR } from "../../src/time/units.ts";

/** Five years of them, from one merchant for every fifty. One merchant in ten is a subscription. */
export function seedCharges({ add, share, now }) {
  const count = share(LIMITS.transactions);
  const merchants = Math.ceil(count / 50);
  const priceOf = (shop) => ({
    merchant: `Shop ${shop}`,
    merchant_key: `shop${shop}`,
    minor_units: 199 + shop,
    currency: shop % 7 === 6 ? "USD" : "EUR",
  });

  for (let index = 0; index < count; index++) {
    const at = Math.floor(now - (1 - index / count) * 5 * 365 * DAY);
    // The corner shop has a fifth of them all.
    const shop = index % 5 === 0 ? 1 : index % merchants;

    add("transactions", { ...priceOf(shop), created_at: at, spent_at: at, tags: index % 3 ? [] : ["food"] });
  }

  for (let shop = 0; shop < merchants; shop += 10) {
    const at = now - (shop % 28) * DAY;

    add("subscriptions", {
      ...priceOf(shop),
      created_at: at,
      charged_at: at,
      period: "month",
      found_by: "user",
    });
  }
}

export function seedLists({ add, share, now }) {
  const entries = Array.from({ length: LIMITS.listItems }, (_, index) => ({
    id: index + 1,
    text: `${1 + (index % 9)} packs of thing ${index + 1}`,
    done: index % 3 === 0,
  }));

  for (let index = 0; index < share(LIMITS.lists); index++)
    add("lists", {
      created_at: now - DAY,
      name: `Aisle ${index + 1}`,
      entries,
      last_entry_id: entries.length,
    });
}

/** Each remembers fifty entries. No schedule polls them. */
export function seedFeeds({ add, share, now, site }) {
  for (let index = 0; index < share(LIMITS.feeds); index++) {
    add("feeds", {
      created_at: now - 90 * DAY,
      url: `${site}/crowded/${index + 1}.xml`,
      name: `Journal ${index + 1}`,
      baseline: Array.from({ length: 50 }, (_, entry) => `${index}-${entry}`.padStart(11, "0")),
      checked_at: now - HOUR,
      failures_in_a_row: index % 50 === 7 ? 3 : 0,
      error: index % 50 === 7 ? JSON.stringify("It did not answer.") : null,
    });
  }
}

/** Ninety days of runs, oldest first, and the changes and events of as long. */
export function seedHistory({ add, now, userId }, { reminders, tasks, schedules, rules }) {
  const repeats = reminders.filter(({ repeats }) => repeats);

  for (let day = LIMITS.historyDays; day >= 1; day--) {
    const ran = (subject, id, more) => {
      const at = now - day * DAY + (id % 1380) * 60_000;
      const times = { scheduled_at: at, created_at: at, started_at: at, ended_at: at };

      return add("runs", { subject, subject_id: id, cause: "timer", status: "success", ...times, ...more });
    };

    for (const id of schedules) ran("schedule", id);
    for (const id of rules) ran("rule", id);
    for (const [index, reminder] of repeats.entries()) {
      // Each rang about once a week, and all of them yesterday. Two in three were answered.
      if (day > 1 && (index + day) % 7 !== 0) continue;

      const answer = index % 3 ? { answer: "done", answered_at: now - (day - 1) * DAY - HOUR } : {};
      reminder.lastRunId = ran("task", reminder.id, answer);
    }
  }

  const items = [...reminders, ...tasks];
  for (const [index, { id, title, client, isDone }] of items.entries()) {
    const at = Math.floor(now - (1 - index / items.length) * LIMITS.historyDays * DAY);
    const change = { kind: "task", item_id: id, user_id: userId, created_at: at };

    add("changes", { ...change, before: { deletedAt: at }, after: null });
    add("changes", { ...change, before: { priority: "low" }, after: { priority: "normal" } });
    if (!title) continue;

    const facts = { task_title: title, words: title, client, priority: "normal", status: "open", tags: [] };
    add("events", {
      trigger: isDone ? "task.completed" : "task.created",
      subject_id: id,
      facts,
      created_at: at,
    });
  }
}
