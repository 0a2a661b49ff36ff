import { and, eq, inArray } from "drizzle-orm";
import type { Core } from "../core.ts";
import { requestJob } from "../core.ts";
import type { NewRow } from "../db/rows.ts";
import { type Capture, captures } from "../db/tables.ts";
import type { Job } from "../queue/jobs.ts";
import { webAddress } from "../stories/identity.ts";
import type { Scope } from "../workspaces/scope.ts";

export const UNREAD_STATUSES: Capture["status"][] = ["queued", "running"];

/** A link that someone just sent goes before a feed's backlog. */
export function captureJob(core: Core, capture: Capture): Job {
  const { id, workspaceId, runId, url } = capture;
  const address = webAddress(url);
  const source =
    capture.source ??
    core.sources.find(({ matchesUrl }) => address && matchesSafely(() => matchesUrl?.(address)))?.type ??
    "article";

  return { kind: "content", workspaceId, captureId: id, source, rank: runId === null ? 0 : 1 };
}

/** A third party's test must not break the reading of every other page. */
export function matchesSafely(test: () => boolean | undefined): boolean {
  try {
    return test() === true;
  } catch {
    return false;
  }
}

export function queueCapture(
  scope: Scope,
  values: Omit<NewRow<typeof captures>, "status" | "createdAt">,
): void {
  const capture = scope.rows(captures).insert({ ...values, status: "queued", createdAt: scope.now });

  requestJob(scope.core, captureJob(scope.core, capture));
}

export function isBeingRead(scope: Scope, noteId: number): boolean {
  return (
    scope.rows(captures).count(and(eq(captures.noteId, noteId), inArray(captures.status, UNREAD_STATUSES))) >
    0
  );
}
