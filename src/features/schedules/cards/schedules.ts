import { type Message, message } from "../../../base/text/message.ts";
import { bold, dotted, lines, type Part, paragraphs, rich, struck } from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import type { Schedule } from "../../../db/tables.ts";
import { runNow } from "../../../engine/cards/actions.ts";
import { breakButtons } from "../../../engine/cards/breaks.ts";
import { outcomeLine, undoButton } from "../../../engine/cards/outcome.ts";
import { listButtons, listingOf } from "../../../engine/cards/paging.ts";
import { nextLabel, pauseLine, ruleLine, timingLines } from "../../../engine/cards/timing.ts";
import { wasLines } from "../../../engine/cards/was.ts";
import type { Change } from "../../../engine/changes/change.ts";
import { type Config, configFields, formatValue } from "../../../engine/plugins/config.ts";
import { makesEpisodes, whyUnavailable } from "../../../engine/plugins/settings.ts";
import { explainRun } from "../../../engine/runs/explain.ts";
import { scheduleHistory } from "../../../engine/runs/runs.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { formatInstant } from "../../../language/format.ts";
import { describeTiming } from "../../../language/index.ts";
import * as actions from "../actions.ts";
import { remarkLine } from "../first-look.ts";
import { listSchedules } from "../operations.ts";
import { doSameWork } from "../twins.ts";

export function configLines(scope: Scope, type: string, config: Config): Part {
  const jobType = scope.core.jobTypes.find((candidate) => candidate.type === type);
  const set = (jobType ? configFields(jobType) : []).filter(({ key }) => key in config);

  return (
    set.length > 0 &&
    lines(...set.map((field) => `${field.title}: ${oneLine(formatValue(field, config[field.key]), 200)}`))
  );
}

function podcastWarning(scope: Scope, schedule: Schedule): Part {
  const lack = makesEpisodes(scope, schedule) && scope.core.audio.whyNoSpeech();

  return lack ? t("⚠️ It will save stories, but cannot make episodes yet. {lack}", { lack }) : null;
}

const MOST_ALIKE = 3;

/** Schedules that do the same work at another time or in another tone. The new one may be meant to replace them. */
function alikeTo(scope: Scope, schedule: Schedule): Schedule[] {
  return listSchedules(scope, {})
    .filter(({ id, enabled, topicId }) => id !== schedule.id && enabled && topicId === schedule.topicId)
    .filter((other) => doSameWork(scope, other, schedule))
    .slice(-MOST_ALIKE);
}

export function scheduleReceipt(scope: Scope, change: Change<"schedule">): Message {
  const schedule = change.item;
  if (schedule.deletedAt !== null)
    return message(outcomeLine(change, struck(schedule.name)), [undoButton(change)]);

  const alike = change.outcome === "created" ? alikeTo(scope, schedule) : [];
  const when = (other: Schedule, length: number): string =>
    oneLine(describeTiming(other.timing, timeContext(scope, other)), length);
  const replaceLabel = (other: Schedule): string => t("Replace “{when}”", { when: when(other, 32) });

  const card = message(
    lines(
      dotted(outcomeLine(change, bold(schedule.name)), !schedule.enabled && t("off")),
      timingLines(scope, schedule),
      wasLines(scope, change),
      configLines(scope, schedule.jobType, schedule.config),
      remarkLine(scope, schedule),
      podcastWarning(scope, schedule),
      ...alike.map((other) =>
        t("You also have: {name} · {when}", { name: other.name, when: when(other, 150) }),
      ),
    ),
    [
      runNow.button(t("Run now"), schedule.id),
      actions.editSchedule.button(t("Edit"), schedule.id),
      undoButton(change),
    ],
    ...alike.map((other) => [actions.replaceSchedule.button(replaceLabel(other), schedule.id, other.id)]),
  );

  return { ...card, about: { kind: "schedule", id: schedule.id } };
}

export function scheduleCard(scope: Scope, schedule: Schedule): Message {
  const { id, enabled } = schedule;
  const [last] = scheduleHistory(scope, { id, limit: 1 });

  const card = message(
    lines(
      dotted(bold(schedule.name), enabled ? t("on") : t("off")),
      timingLines(scope, schedule),
      configLines(scope, schedule.jobType, schedule.config),
      remarkLine(scope, schedule),
      podcastWarning(scope, schedule),
      last &&
        t("Last: {when}, {outcome}", {
          when: formatInstant(last.scheduledAt, timeContext(scope)),
          outcome: explainRun(scope, last).text,
        }),
    ),
    [
      runNow.button(t("Run now"), id),
      scope.core.jobTypes.some(({ type, findsStories }) => findsStories && type === schedule.jobType) &&
        actions.forceRun.button(t("Force run"), id),
      actions.switchSchedule.button(enabled ? t("Disable") : t("Enable"), id, !enabled),
      actions.editSchedule.button(t("Edit"), id),
    ],
    breakButtons(scope, schedule),
    [
      actions.historyPage.button(t("History"), id, 0),
      actions.dropSchedule.button(t("Delete"), id),
      actions.schedulesPage.button(t("‹ All"), 0),
    ],
  );

  return { ...card, about: { kind: "schedule", id } };
}

export function scheduleList(scope: Scope, page: number): Message {
  const all = listSchedules(scope, {});
  if (all.length === 0) {
    return message(t("No schedules yet. Try “digest every weekday at 8am”, or fill in the form with /new."), [
      actions.newSchedule.button(t("New schedule")),
    ]);
  }

  const listing = listingOf(all, page);

  const entries = listing.shown.map((schedule, index) => {
    const next = nextLabel(scope, schedule);
    const rule = oneLine(
      schedule.timezone ? ruleLine(scope, schedule) : describeTiming(schedule.timing, timeContext(scope)),
      150,
    );
    const isNameShared = all.some((other) => other.id !== schedule.id && other.name === schedule.name);
    const settings = configLines(scope, schedule.jobType, schedule.config);

    return lines(
      dotted(
        rich(`${listing.offset + index + 1}. `, bold(schedule.name)),
        schedule.enabled ? t("on") : t("off"),
        whyUnavailable(scope, schedule.jobType) && t("⏸ its plugin is off"),
      ),
      dotted(
        rule,
        next && (schedule.timezone ? t("next {next} your time", { next }) : t("next {next}", { next })),
      ),
      isNameShared && settings && oneLine(rich(settings).text.replaceAll("\n", " · "), 100),
    );
  });

  return message(
    paragraphs(
      pauseLine(scope),
      t("🗓 {count, plural, one {# schedule} other {# schedules}}", { count: all.length }),
      ...entries,
    ),
    ...listButtons(listing, actions.openSchedule.button, actions.schedulesPage.button),
  );
}
