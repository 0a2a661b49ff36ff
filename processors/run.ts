import type { Model } from "../src/assistant/model.ts";
import { metered } from "../src/assistant/usage.ts";
import type { Core } from "../src/core.ts";
import { isStorageFault } from "../src/db/open.ts";
import { type Run, runs, type Schedule } from "../src/db/tables.ts";
import { messageOf } from "../src/errors.ts";
import type { Processors } from "../src/queue/jobs.ts";
import { claimRun } from "../src/schedules/claim.ts";
import { findJobType } from "../src/schedules/config.ts";
import { jobContext } from "../src/schedules/job-context.ts";
import type { JobContext, JobResult } from "../src/schedules/job-type.ts";
import { recordError, recordResult } from "../src/schedules/outcomes.ts";
import { formatDuration } from "../src/time/format.ts";
import { pruneHistory, purgeTrash } from "../src/upkeep/purge.ts";
import { inWorkspace, type Scope } from "../src/workspaces/scope.ts";

/** Runs a schedule's plugin, or a workspace's nightly upkeep. */
export function runProcessor(core: Core, model: Model | undefined, timeoutMs: number): Processors["run"] {
  // The sweep offers running rows too, in case storing their result failed.
  const underWay = new Set<number>();

  function writerFor(workspaceId: number, signal: AbortSignal): JobContext<unknown>["write"] {
    if (!model) return undefined;

    return async (instructions, data) => {
      const prompt = [
        { role: "system", content: instructions },
        { role: "user", content: data },
      ] as const;
      const { text } = await metered(core, model, workspaceId).complete([...prompt], { signal });
      if (!text) throw new Error("The model gave no answer.");

      return text;
    };
  }

  function perform(scope: Scope, schedule: Schedule): Promise<JobResult> {
    const deadline = new AbortController();
    const { signal } = deadline;
    const jobType = findJobType(core, schedule.jobType);
    const context = jobContext(scope, schedule, jobType, {
      signal,
      write: writerFor(schedule.workspaceId, signal),
    });

    return new Promise((resolve, reject) => {
      const cancel = core.clock.after(timeoutMs, () => {
        deadline.abort();
        reject(new Error(`It did not finish within ${formatDuration(timeoutMs)}.`));
      });

      Promise.resolve(context).then(jobType.run).then(resolve, reject).finally(cancel);
    });
  }

  async function attempt(scope: Scope, run: Run, schedule: Schedule | null): Promise<void> {
    const commit = (work: (scope: Scope) => void): void => inWorkspace(core, run.workspaceId, work);

    try {
      if (schedule) {
        const result = await perform(scope, schedule);
        commit((later) => recordResult(later, run, schedule, result));
      } else {
        commit((later) => keepUp(later, run));
      }
    } catch (error) {
      if (isStorageFault(error)) throw error;

      core.log.warn({ err: error, runId: run.id }, "A run failed");
      commit((later) => recordError(later, run, messageOf(error)));
    }
  }

  return async ({ workspaceId, runId }) => {
    if (underWay.has(runId)) return;
    underWay.add(runId);

    try {
      const claim = inWorkspace(core, workspaceId, (scope) => claimRun(scope, runId));
      if (claim) await attempt(claim.scope, claim.run, claim.schedule);
    } finally {
      underWay.delete(runId);
    }
  };
}

function keepUp(scope: Scope, run: Run): void {
  const counts = purgeTrash(scope);
  pruneHistory(scope);

  scope.rows(runs).update(run.id, { status: "success", counts, endedAt: scope.now });
}
