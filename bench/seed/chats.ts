import { nextOccurrence } from "../../src/time/occurrences.ts";
import { DAY, HOUR } from "../../src/time/units.ts";

export const ZONE = "Europe/Berlin";

export const chatIdOf = (chat) => 100_000 + chat;

export function seedChats(db, chats) {
  const createdAt = Date.now() - 30 * DAY;
  const user = db.prepare(
    "insert into users (id, name, role, admitted_by, created_at) values (?, 'Test', ?, 'link', ?)",
  );
  const workspace = db.prepare(
    "insert into workspaces (id, chat_id, is_group, keeper_id, timezone, created_at) values (?, ?, 0, ?, ?, ?)",
  );

  for (let chat = 1; chat <= chats; chat++) {
    user.run(chatIdOf(chat), chat === 1 ? "owner" : "member", createdAt);
    workspace.run(chat, chatIdOf(chat), chatIdOf(chat), ZONE, createdAt);
  }
}

/** At the first 03:00 that falls after the run. */
export function armUpkeep(db) {
  const dueAt = nextOccurrence({ kind: "cron", cron: "0 3 * * *" }, ZONE, Date.now() + HOUR);

  db.prepare(
    "insert into timers (workspace_id, kind, subject_id, due_at) select id, 'upkeep', id, ? from workspaces",
  ).run(dueAt);
}
