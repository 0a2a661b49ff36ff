import { messageOf, UserError, wordingOf } from "../src/base/errors.ts";
import { isStorageFault } from "../src/db/open.ts";
import type { Rule, Run } from "../src/db/tables.ts";
import type { Core } from "../src/engine/core.ts";
import { meteredInBackground } from "../src/engine/metering.ts";
import { RANKS, requestDelivery } from "../src/engine/outbox/post.ts";
import type { Processors } from "../src/engine/queue/jobs.ts";
import { recordError } from "../src/engine/runs/retries.ts";
import { inWorkspace } from "../src/engine/scope.ts";
import { withTimeLimit } from "../src/engine/time-limit.ts";
import { draftEmail } from "../src/features/rules/email.ts";
import { claimRuleRun } from "../src/features/rules/firing.ts";
import { performRule } from "../src/features/rules/perform.ts";
import { writerOf } from "../src/io/model/writer.ts";
import { SECOND } from "../src/time/units.ts";
import type { ProcessorParts } from "./parts.ts";

// Short, because the notices that will share its message wait for the draft.
const DRAFT_TIMEOUT = 30 * SECOND;

export function ruleProcessor(core: Core, { model }: ProcessorParts): Processors["rule"] {
  /** Undefined if the model is not asked or fails. The e-mail then has its plain wording. */
  async function draft({ action }: Rule, { firedOn, workspaceId }: Run): Promise<string | undefined> {
    if (!model || !firedOn || action.type !== "draft_email" || action.template) return undefined;

    return withTimeLimit(core.clock, DRAFT_TIMEOUT, (signal) =>
      draftEmail(writerOf(meteredInBackground(core, model, workspaceId), signal), firedOn.facts),
    ).catch((error: unknown) => {
      core.log.warn({ workspaceId }, `An e-mail is drafted in its plain form. ${messageOf(error)}`);
      return undefined;
    });
  }

  async function attempt(rule: Rule, run: Run): Promise<void> {
    try {
      const drafted = await draft(rule, run);
      inWorkspace(core, run.workspaceId, (scope) => performRule(scope, run, drafted));
    } catch (error) {
      if (isStorageFault(error)) throw error;

      core.log.warn({ err: error, runId: run.id }, "A rule failed");
      inWorkspace(core, run.workspaceId, (scope) =>
        recordError(scope, run, wordingOf(error), error instanceof UserError),
      );
    }
  }

  return async ({ workspaceId, runId }) => {
    const claim = inWorkspace(core, workspaceId, (scope) => claimRuleRun(scope, runId));
    if (claim) await attempt(claim.rule, claim.run);

    // Other notices have waited to share a message with this one.
    requestDelivery(core, workspaceId, RANKS.other);
  };
}
