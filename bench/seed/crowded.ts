// One chat that is filled to every limit in docs/reliability.md, or to a part of each.
import { LIMITS } from "../../src/base/limits.ts";
import { nextOccurrence } from "../../src/time/occurrences.ts";
import { placeSeed } from "./cache.ts";
import { chatIdOf, ZONE } from "./chats.ts";
import {
  seedCrowdedReminders,
  seedCrowdedRules,
  seedCrowdedSchedules,
  seedCrowdedTasks,
} from "./crowded-items.ts";
import { seedCharges, seedFeeds, seedHistory, seedLists } from "./crowded-records.ts";
import { NOTES_CHAT } from "./notes.ts";

export const CROWDED_CHAT = NOTES_CHAT;

/** A hundredth is left free, so that the chat can still add things. */
const shareOf = (limit, scale) => Math.max(1, Math.floor(limit * scale * 0.99));

/** The part that takes long to write and does not age, and so is cached. One note in ten is a saved page. */
export const crowdedNotes = (scale) => ({ notes: shareOf(LIMITS.notes, scale), pageEvery: 10 });

/**
 * Fills the data folder as `placeSeed` does, with `chats` chats of which the first is crowded, and `size` ordinary
 * reminders over all of them. `crowd` has the other options.
 */
export function placeCrowded({ scale, chats, size = 0, ...options }, dataDir) {
  const db = placeSeed({ size, chats, ...crowdedNotes(scale) }, dataDir);

  crowd(db, { scale, ...options });
  db.pragma("wal_checkpoint(TRUNCATE)");
  return db;
}

/**
 * Writes all but the notes. Nothing is due until after `ringsFrom`, and the feeds are at `site`, a stand-in's address.
 */
export function crowd(
  db,
  { scale, site, now = Date.now(), ringsFrom = now, userId = chatIdOf(CROWDED_CHAT) },
) {
  const share = (limit) => shareOf(limit, scale);
  const plan = { add: rowWriter(db), share, site, now, ringsFrom, userId };

  db.transaction(() => {
    const items = {
      reminders: seedCrowdedReminders(plan),
      tasks: seedCrowdedTasks(plan),
      schedules: seedCrowdedSchedules(plan),
      rules: seedCrowdedRules(plan),
    };

    seedCharges(plan);
    seedFeeds(plan);
    seedLists(plan);
    seedHistory(plan, items);

    const rang = db.prepare(
      "update tasks set last_run_id = @run, fired_through = (select scheduled_at from runs where id = @run) where id = @id",
    );
    for (const { id, lastRunId } of items.reminders) if (lastRunId) rang.run({ id, run: lastRunId });

    const morning = nextOccurrence({ kind: "cron", cron: "0 9 * * *" }, ZONE, ringsFrom);
    plan.add("timers", { kind: "review", subject_id: CROWDED_CHAT, due_at: morning });
  })();
}

/** Returns the function that adds a row to one of the chat's tables, and gives its id. */
function rowWriter(db) {
  const inserts = new Map();

  return (table, row) => {
    const names = Object.keys(row);
    const text = `insert into ${table} (workspace_id, "${names.join('", "')}") values (${CROWDED_CHAT}${", ?".repeat(names.length)})`;
    if (!inserts.has(text)) inserts.set(text, db.prepare(text));

    const values = Object.values(row).map((value) =>
      value !== null && typeof value === "object" ? JSON.stringify(value) : value,
    );
    return inserts.get(text).run(values).lastInsertRowid;
  };
}
