import { eq } from "drizzle-orm";
import { episodes } from "../../db/tables.ts";
import type { Core } from "../../engine/core.ts";
import type { Job } from "../../engine/queue/jobs.ts";

export function episodeJobs({ db }: Core): Job[] {
  return db
    .select({ workspaceId: episodes.workspaceId, episodeId: episodes.id })
    .from(episodes)
    .where(eq(episodes.status, "working"))
    .all()
    .map((episode) => ({ kind: "episode", ...episode }));
}
