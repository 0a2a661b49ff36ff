import { messageOf, UserError, wordingOf } from "../src/base/errors.ts";
import { isStorageFault } from "../src/db/open.ts";
import { type Rule, type Run, runs } from "../src/db/tables.ts";
import { type Core, requestJob } from "../src/engine/core.ts";
import { meteredInBackground } from "../src/engine/metering.ts";
import { RANKS, requestDelivery } from "../src/engine/outbox/post.ts";
import { Interruption, patiently } from "../src/engine/patience.ts";
import type { Processors } from "../src/engine/queue/jobs.ts";
import { recordError } from "../src/engine/runs/retries.ts";
import { jobFor } from "../src/engine/runs/runs.ts";
import { inBatch, inWorkspace, type Scope } from "../src/engine/scope.ts";
import { type Steps, writeInSlices } from "../src/engine/slices.ts";
import { withTimeLimit } from "../src/engine/time-limit.ts";
import { draftEmail } from "../src/features/rules/email.ts";
import { claimRuleRun, ruleToRun } from "../src/features/rules/firing.ts";
import { performRule } from "../src/features/rules/perform.ts";
import { postWebhook } from "../src/features/rules/webhook.ts";
import { writerOf } from "../src/io/model/writer.ts";
import { SECOND } from "../src/time/units.ts";
import { oneAtATime } from "./one-at-a-time.ts";
import type { ProcessorParts } from "./parts.ts";

// Short, because the notices that will share its message wait for the draft.
const DRAFT_TIMEOUT = 30 * SECOND;

export function ruleProcessor(core: Core, { model, http, stopping }: ProcessorParts): Processors["rule"] {
  const draining = new Set<number>();

  const needsModel = ({ action }: Rule): boolean =>
    model !== undefined && action.type === "draft_email" && !action.template;

  function attempt(scope: Scope, run: Run, drafted?: string): void {
    try {
      core.transaction(() => performRule(scope, run, drafted));
    } catch (error) {
      if (isStorageFault(error) || error instanceof Interruption) throw error;

      core.log.warn({ err: error, runId: run.id }, "A rule failed");
      recordError(scope, run, wordingOf(error), error instanceof UserError);
    }
  }

  /** A run is claimed and acts in one step. Only one that waits for the model or a site, or writes a briefing, stays running, with a job of its own. */
  function* queuedRuns(scope: Scope): Steps {
    for (let claim = claimRuleRun(scope); claim; claim = claimRuleRun(scope)) {
      const { rule, run } = claim;

      if (rule && (needsModel(rule) || ["briefing", "webhook"].includes(rule.action.type)))
        requestJob(core, jobFor(run));
      else if (rule) attempt(scope, run);
      yield;
    }

    // From here on a new run needs a new job, which must not be taken for this one's twin.
    draining.delete(scope.workspace.id);
  }

  async function drain(workspaceId: number): Promise<void> {
    const scope = !draining.has(workspaceId) && inWorkspace(core, workspaceId, (own) => own);
    if (!scope) return;

    draining.add(workspaceId);
    await writeInSlices(scope, queuedRuns(scope), stopping).finally(() => draining.delete(workspaceId));
  }

  /** Undefined if the model fails. The e-mail then has its plain wording. */
  async function draft({ firedOn, workspaceId }: Run): Promise<string | undefined> {
    if (!model || !firedOn) return undefined;

    return withTimeLimit(core.clock, DRAFT_TIMEOUT, (signal) =>
      draftEmail(writerOf(meteredInBackground(core, model, workspaceId), signal), firedOn.facts),
    ).catch((error: unknown) => {
      core.log.warn({ workspaceId }, `An e-mail is drafted in its plain form. ${messageOf(error)}`);
      return undefined;
    });
  }

  /** False if the run is not to be finished now. One that shutdown cuts off stays running, and starts again with the bot. */
  async function post(rule: Rule, run: Run): Promise<boolean> {
    const { action } = rule;

    try {
      if (action.type === "webhook") await postWebhook(http, { rule, run, action }, stopping);
      return true;
    } catch (error) {
      const record = (scope: Scope): void =>
        recordError(scope, run, wordingOf(error), error instanceof UserError);
      if (!stopping.aborted) inWorkspace(core, run.workspaceId, record);

      return false;
    }
  }

  const draftAndAct = oneAtATime(
    "runId",
    async ({ workspaceId, runId }: { workspaceId: number; runId: number }) => {
      const claim = await inBatch(core, workspaceId, (scope) => {
        const stored = scope.rows(runs).get(runId);

        const rule = stored?.status === "running" && ruleToRun(scope, stored);

        return rule && { rule, run: stored };
      });
      if (!claim) return;

      if (!(await post(claim.rule, claim.run))) return;

      const drafted = needsModel(claim.rule) ? await draft(claim.run) : undefined;
      await patiently(
        () => inWorkspace(core, workspaceId, (scope) => attempt(scope, claim.run, drafted)),
        core.batch,
      );
    },
  );

  return async ({ workspaceId, runId }) => {
    await (runId === undefined ? drain(workspaceId) : draftAndAct({ workspaceId, runId }));

    // Other notices have waited to share a message with these.
    requestDelivery(core, workspaceId, RANKS.other);
  };
}
