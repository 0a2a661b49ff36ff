import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { wordingColumn } from "../shapes/wording.ts";
import { schedules } from "./items.ts";
import { id, workspaceId } from "./workspaces.ts";

/** What a job keeps between runs. It can be long, so it stands apart from the schedule's row. */
export const jobStates = sqliteTable(
  "job_states",
  {
    id: id(),
    workspaceId: workspaceId(),
    scheduleId: integer("schedule_id")
      .notNull()
      .unique()
      .references(() => schedules.id, { onDelete: "cascade" }),
    /** The settings that it was kept under, by job type. */
    config: text("config", { mode: "json" }).$type<Record<string, unknown>>().notNull(),
    json: text("json").notNull(),
    remark: wordingColumn("remark"),
    /** The name that the job gave its schedule, which it may replace. */
    name: text("name"),
  },
  (table) => [index("job_states_workspace").on(table.workspaceId)],
);

export type JobState = typeof jobStates.$inferSelect;
