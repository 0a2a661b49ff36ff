import { runs, schedules } from "../db/tables.ts";
import { findItem } from "../engine/changes/items.ts";
import { type Core, requestJob } from "../engine/core.ts";
import { RANKS, requestDelivery } from "../engine/outbox/post.ts";
import { jobFor } from "../engine/runs/runs.ts";
import { armOccasion, armPassedOccasions, closeOccasion } from "../engine/timers/occasions.ts";
import { watchStock } from "../engine/timers/stock.ts";
import { armUpkeep, fireUpkeep } from "../engine/timers/upkeep.ts";
import { ALERTS } from "./agreements/alerts.ts";
import { afterAnswer, partWays } from "./agreements/answers.ts";
import { agreementReceipt } from "./agreements/cards/agreements.ts";
import { afterReminderWrite } from "./agreements/mirror.ts";
import { checkArrival } from "./agreements/sending.ts";
import { fireAlert, tellOfLeaver, watchAnswer } from "./agreements/watch.ts";
import { review } from "./briefing/review.ts";
import { calendarReceipt } from "./calendars/cards/calendars.ts";
import { failCheck } from "./calendars/check.ts";
import { afterRepeatWrite } from "./calendars/days-off.ts";
import {
  afterCalendarWrite,
  EVENT_RINGS,
  fireCheck,
  fireEvents,
  rewindCalendars,
} from "./calendars/firing.ts";
import { feedReceipt } from "./feeds/cards/feeds.ts";
import { failSubscribing } from "./feeds/health.ts";
import { announceStored } from "./feeds/stories/announce.ts";
import { listReceipt } from "./lists/cards.ts";
import { adoptCopy, followRing, REDRAWS, redrawList } from "./lists/live.ts";
import { columnsToRevert } from "./lists/operations.ts";
import { fireStock } from "./log/firing.ts";
import { transactionReceipt } from "./money/cards/money.ts";
import { subscriptionReceipt } from "./money/cards/money-subscriptions.ts";
import { afterMoneyUndo } from "./money/subscriptions.ts";
import { noteReceipt } from "./notes/cards/notes.ts";
import { noteChanged } from "./notes/embeddings.ts";
import { demandOfCapture, unreadJobs } from "./notes/pages/captures.ts";
import { followAnswer } from "./people/turns.ts";
import { UPLOADS } from "./podcasts/delivery.ts";
import { episodeJobs } from "./podcasts/jobs.ts";
import { fireEpisode } from "./podcasts/operations.ts";
import { reminderReceipt } from "./reminders/cards/reminders.ts";
import { fireAgain, fireIfPassed, fireReminder, fireWarnings } from "./reminders/firing.ts";
import { movingHeld } from "./reminders/holds.ts";
import { RINGS } from "./reminders/messages.ts";
import { ruleReceipt } from "./rules/cards/rules.ts";
import { demandOfRule, fireRule, reportRuleFailure } from "./rules/firing.ts";
import { NUDGES } from "./rules/nudges/review.ts";
import { scheduleReceipt } from "./schedules/cards/schedules.ts";
import { demandOfRun } from "./schedules/demand.ts";
import { fireSchedule } from "./schedules/firing.ts";
import { askFirstLook } from "./schedules/first-look.ts";
import { checkInterval } from "./schedules/interval.ts";
import { reportScheduleFailure } from "./schedules/outcomes.ts";
import { taskReceipt } from "./tasks/cards/tasks.ts";
import { fireStep } from "./tasks/firing.ts";
import { armReview } from "./tasks/mornings.ts";
import { rewindTasks } from "./tasks/rearm.ts";
import { armSteps } from "./tasks/steps.ts";
import { lookForRisks } from "./tasks/watch.ts";
import { moving } from "./travel/move.ts";

/** The one way in which the engine reaches a feature. An empty entry needs nothing beyond what the engine does. */
export const FEATURES: Core["features"] = {
  items: {
    reminder: {
      receipt: reminderReceipt,
      afterUndo: fireIfPassed,
      afterWrite(...written) {
        afterRepeatWrite(...written);
        afterReminderWrite(...written);
      },
    },
    task: {
      receipt: taskReceipt,
      afterWrite: afterRepeatWrite,
      arm(scope, task) {
        armSteps(scope, task);
        armOccasion(scope, task, task.dueAt);
        armReview(scope);
      },
    },
    transaction: {
      receipt: transactionReceipt,
      afterUndo: (scope, id) => afterMoneyUndo(scope, "transaction", id),
    },
    subscription: {
      receipt: subscriptionReceipt,
      afterUndo: (scope, id) => afterMoneyUndo(scope, "subscription", id),
    },
    note: { receipt: (_scope, change) => noteReceipt(change), afterUndo: noteChanged },
    schedule: {
      receipt: scheduleReceipt,
      afterWrite(scope, schedule, columns) {
        afterRepeatWrite(scope, schedule, columns);
        if (columns.includes("timing") || columns.includes("jobType")) checkInterval(scope, schedule);
        askFirstLook(scope, schedule);
      },
    },
    list: {
      receipt: listReceipt,
      revert: columnsToRevert,
      afterUndo: (scope, id) => redrawList(scope, findItem(scope, "list", id, { orDeleted: true })),
    },
    feed: { receipt: feedReceipt },
    agreement: { receipt: agreementReceipt, afterWrite: afterAnswer },
    calendar: { receipt: calendarReceipt, afterWrite: afterCalendarWrite },
    rule: { receipt: ruleReceipt },
  },

  timers: {
    task: { fire: fireReminder },
    warning: { fire: fireWarnings },
    occasion: { fire: closeOccasion },
    stock: { fire: fireStock },
    again: { fire: fireAgain },
    alert: { fire: fireAlert },
    arrival: { fire: checkArrival },
    step: { fire: fireStep, rewind: rewindTasks },
    review: { steps: review, afterMerge: armReview },
    risk: { steps: lookForRisks },
    move: { steps: moving },
    holds: { steps: movingHeld },
    schedule: { fire: fireSchedule },
    calendar: { fire: fireCheck, rewind: rewindCalendars },
    event: { steps: fireEvents },
    episode: { fire: fireEpisode },
    rule: { fire: fireRule },
    upkeep: {
      *steps(scope, { subjectId, dueAt }) {
        yield* armPassedOccasions(scope);
        fireUpkeep(scope, subjectId, dueAt);
      },
      rewind: armUpkeep,
    },
    held: { fire: (scope) => requestDelivery(scope.core, scope.workspace.id, RANKS.normal) },
    retry: {
      fire: (scope, id) => requestJob(scope.core, jobFor(scope.rows(runs).update(id, { status: "queued" }))),
    },
  },

  runs: {
    schedule: {
      afterFailure(scope, run) {
        announceStored(scope, run);
        reportScheduleFailure(scope, run);
      },
    },
    feed: { afterFailure: failSubscribing },
    calendar: { afterFailure: failCheck },
    event: {},
    rule: { afterFailure: reportRuleFailure },
    task: {},
    upkeep: {},
  },

  beforeLeaving: partWays,

  beforeMemberLeaves: tellOfLeaver,
  answers: [watchAnswer, (scope, { task }) => watchStock(scope, task), followAnswer],

  messages: {
    ring: {
      ...RINGS,
      afterSend(...sent) {
        RINGS.afterSend?.(...sent);
        followRing(...sent);
      },
    },
    missed: RINGS,
    nudge: NUDGES,
    alert: ALERTS,
    event: EVENT_RINGS,
    audio: UPLOADS,
    output: {
      afterSend(scope, { run, schedule }, { status }) {
        if (status === "sent" && run && schedule)
          scope.rows(schedules).set(schedule.id, { coveredThrough: run.startedAt });
      },
    },
    stories: {},
    reply: { afterSend: adoptCopy },
    redraw: REDRAWS,
    notice: { afterSend: adoptCopy },
    script: {},
    invitation: {},
    secret: {},
  },

  jobs: {
    // Pages and recordings are rows of one table, so this finds both.
    content: { unfinished: unreadJobs, demand: demandOfCapture },
    transcribe: { demand: demandOfCapture },
    episode: { unfinished: episodeJobs },
    deliver: {},
    run: { demand: demandOfRun },
    rule: { demand: demandOfRule },
    embed: {},
    turn: {},
  },
};
