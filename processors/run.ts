import { jobContext } from "../src/admin/plugins/job-context.ts";
import { purge } from "../src/admin/upkeep/purge.ts";
import { startStopwatch } from "../src/base/errand.ts";
import { wordingOf } from "../src/base/errors.ts";
import { isSamePhrase, phrase } from "../src/base/text/t.ts";
import { isStorageFault } from "../src/db/open.ts";
import { wordingSchema } from "../src/db/shapes/wording.ts";
import { calendars, type FeedRow, type Run, runs, type Schedule, schedules } from "../src/db/tables.ts";
import type { Core } from "../src/engine/core.ts";
import { metered } from "../src/engine/metering.ts";
import { patiently } from "../src/engine/patience.ts";
import { findJobType } from "../src/engine/plugins/config.ts";
import type { Haul } from "../src/engine/plugins/haul.ts";
import { PluginStopped } from "../src/engine/plugins/installed.ts";
import type { JobResult } from "../src/engine/plugins/job-type.ts";
import { workOf } from "../src/engine/plugins/state.ts";
import type { Processors } from "../src/engine/queue/jobs.ts";
import { recordError } from "../src/engine/runs/retries.ts";
import { skipRun } from "../src/engine/runs/runs.ts";
import { addTokens } from "../src/engine/runs/trail.ts";
import { inWorkspace, type Scope } from "../src/engine/scope.ts";
import { inShortCommits, writeInSlices } from "../src/engine/slices.ts";
import { withTimeLimit } from "../src/engine/time-limit.ts";
import { markBriefed } from "../src/features/briefing/outlook.ts";
import { storeCheck } from "../src/features/calendars/check.ts";
import { FOLLOWED } from "../src/features/calendars/events.ts";
import type { Fetched } from "../src/features/calendars/fetch.ts";
import { fetchCalendar } from "../src/features/calendars/fetch.ts";
import { followInstead } from "../src/features/calendars/operations.ts";
import { checkFeed } from "../src/features/feeds/check.ts";
import { dropSubscription, finishSubscribing } from "../src/features/feeds/health.ts";
import { haulOf } from "../src/features/feeds/poll.ts";
import { admitHaul } from "../src/features/feeds/stories/admit.ts";
import { admitInSlices } from "../src/features/feeds/stories/slices.ts";
import { noteChanged } from "../src/features/notes/embeddings.ts";
import { dropSilentLeavers } from "../src/features/people/leavers.ts";
import { type Claim, claimRun, releaseRun } from "../src/features/schedules/claim.ts";
import { recordResult } from "../src/features/schedules/outcomes.ts";
import { CapReached, type Model } from "../src/io/model/model.ts";
import { writerOf } from "../src/io/model/writer.ts";
import { IS_A_CALENDAR } from "../src/io/net/calendar-addresses.ts";
import { createWeb } from "../src/io/net/open.ts";
import type { HttpClient, Web } from "../src/io/net/web.ts";
import { endRunIfRead } from "./captures.ts";
import type { ProcessorParts } from "./parts.ts";

/** What to store, in one transaction, once the slow part is over. */
type Outcome = (scope: Scope) => void;

function storeHaul(scope: Scope, run: Run, haul: Haul, topicId: number | null): void {
  admitHaul(scope, run, haul, topicId);
  endRunIfRead(scope, run.id);
}

/** Runs a schedule's plugin, one feed's check, or a workspace's nightly upkeep. */
export function runProcessor(
  core: Core,
  { model, http, search, runTimeoutMs, stopping }: ProcessorParts,
): Processors["run"] {
  // Shutdown aborts a run's web requests. Such a run is not recorded, and starts again when the bot does.
  const cutShort = new Set<number>();

  function webFor(run: Run, deadline: AbortSignal): Web {
    const client: HttpClient = (url, request) =>
      http(url, { ...request, signal: AbortSignal.any([request?.signal ?? deadline, stopping]) }).finally(
        () => {
          if (stopping.aborted) cutShort.add(run.id);
        },
      );

    return createWeb(client, deadline);
  }

  /** Counted against the chat's cap, and in the run's history. */
  function modelFor({ id, workspaceId }: Run): Model | undefined {
    const capped = model && metered(core, model, workspaceId);

    return (
      capped && {
        ...capped,

        async complete(messages, options) {
          const completion = await capped.complete(messages, options);
          inWorkspace(core, workspaceId, (scope) => addTokens(scope, id, completion.tokens));

          return completion;
        },
      }
    );
  }

  async function runSchedule(
    { scope, run }: Claim,
    schedule: Schedule,
    signal: AbortSignal,
  ): Promise<JobResult> {
    const jobType = findJobType(core, schedule.jobType);
    const elapsed = startStopwatch(core.clock);
    const own = modelFor(run);

    // A turn of several rounds would keep a shutdown waiting for minutes.
    const unlessStopping = <Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> =>
      (stopping.aborted
        ? Promise.reject(stopping.reason)
        : work(AbortSignal.any([signal, stopping]))
      ).finally(() => {
        if (stopping.aborted) cutShort.add(run.id);
      });

    // A built-in type reads the agenda before it first waits, and may be started again for that.
    const result = await patiently(() =>
      jobType.run(
        jobContext(scope, schedule, jobType, {
          signal,
          web: webFor(run, signal),
          write: own && writerOf(own, signal),
          complete:
            own &&
            ((messages, options) =>
              unlessStopping((ending) => own.complete(messages, { ...options, signal: ending }))),
          search: search && ((query) => unlessStopping((ending) => search(query, ending))),
          run,
          isTimeShort: () => elapsed() > runTimeoutMs / 2,
        }),
      ),
    );

    // A plugin may give anything as its reason or errors. What is not text would break the card that shows it.
    const problems = (jobType.findsStories ? result.haul?.errors : result?.errors) ?? [];
    wordingSchema
      .array()
      .parse([result?.reason ?? "", result?.remark ?? "", result?.failure ?? "", ...problems]);

    return result ?? {};
  }

  async function runFeed({ scope, run }: Claim, feed: FeedRow, signal: AbortSignal): Promise<Outcome> {
    const check = await checkFeed(scope, webFor(run, signal), feed);
    const { progressId } = feed;
    if (progressId === null) return (later) => storeHaul(later, run, haulOf(feed, check), feed.topicId);

    const isCalendar = isSamePhrase(check.patch.error ?? null, IS_A_CALENDAR);

    return (later) =>
      isCalendar && followInstead(later, feed.url, progressId)
        ? dropSubscription(later, run)
        : finishSubscribing(later, run, feed.id, check);
  }

  async function runCalendar({ scope, run }: Claim): Promise<Outcome> {
    const calendar = scope.rows(calendars).get(run.subjectId, FOLLOWED);
    if (!calendar) return (later) => skipRun(later, run, phrase("you deleted it"));

    const fetched = await withTimeLimit(core.clock, runTimeoutMs, (signal) =>
      fetchCalendar(scope, webFor(run, signal), calendar, signal),
    ).catch((error: unknown): Fetched => ({ is: "failed", error: wordingOf(error) }));
    const isStored = await writeInSlices(scope, storeCheck(scope, run, calendar, fetched), stopping);

    return (later) => isStored || releaseRun(later, run);
  }

  async function keepUp({ scope, run }: Claim): Promise<Outcome> {
    await dropSilentLeavers(scope, stopping);

    const counts = await inShortCommits(core, purge(scope), stopping, run.workspaceId);
    if (!counts) return (later) => releaseRun(later, run);

    return (later) => {
      noteChanged(later);
      later.rows(runs).set(run.id, { status: "success", counts, endedAt: later.now });
    };
  }

  async function outcomeOf(claim: Claim): Promise<Outcome> {
    const { run, schedule, feed } = claim;
    if (feed) return withTimeLimit(core.clock, runTimeoutMs, (signal) => runFeed(claim, feed, signal));
    if (run.subject === "calendar") return runCalendar(claim);
    if (!schedule) return keepUp(claim);

    const work = workOf(claim.scope, schedule);
    const result = await withTimeLimit(core.clock, runTimeoutMs, (signal) =>
      runSchedule(claim, schedule, signal),
    );
    const { failure } = result;
    if (failure) return (later) => recordError(later, run, failure, true);

    const haul =
      result.haul && !cutShort.has(run.id) && (await admitInSlices(core, run, result.haul, schedule));

    return (later) => {
      later.rows(schedules).update(schedule.id, { failuresInARow: 0 });
      if (result.isBriefing) markBriefed(later);

      if (haul) storeHaul(later, run, haul, schedule.topicId);
      else recordResult(later, run, work, result);
    };
  }

  async function attempt(claim: Claim): Promise<void> {
    const { run, schedule, feed } = claim;
    const release: Outcome = (later) => releaseRun(later, run);
    const commit = (outcome: Outcome): void =>
      inWorkspace(core, run.workspaceId, cutShort.has(run.id) ? release : outcome, schedule ?? feed ?? {});

    try {
      const outcome = await outcomeOf(claim);

      await core.giveWay();
      commit(outcome);
    } catch (error) {
      if (isStorageFault(error)) throw error;

      core.log.warn({ err: error, runId: run.id }, "A run failed");
      const isFinal = error instanceof PluginStopped || error instanceof CapReached;
      commit((later) => recordError(later, run, wordingOf(error), isFinal));
    }
  }

  return async ({ workspaceId, runId }) => {
    await core.giveWay();

    const claim = inWorkspace(core, workspaceId, (scope) => claimRun(scope, runId));
    if (claim) await attempt(claim);
  };
}
