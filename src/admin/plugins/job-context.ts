import { translate } from "../../base/text/t.ts";
import type { Schedule } from "../../db/tables.ts";
import { parseInput } from "../../engine/operation.ts";
import { slowMap } from "../../engine/patience.ts";
import { type Config, configInForce } from "../../engine/plugins/config.ts";
import { isInstalled } from "../../engine/plugins/installed.ts";
import type { JobContext, JobType } from "../../engine/plugins/job-type.ts";
import { currentState } from "../../engine/plugins/state.ts";
import { type Scope, timeContext } from "../../engine/scope.ts";
import { upcomingTasks } from "../../features/briefing/agenda.ts";
import { upcomingLine } from "../../features/briefing/cards/agenda.ts";
import { briefingMessage } from "../../features/briefing/cards/briefing.ts";
import { pollFeeds } from "../../features/feeds/poll.ts";
import { sift } from "../../features/feeds/stories/sift.ts";
import { noteShelf } from "../../features/notes/shelf.ts";
import { formatDay, formatInstant } from "../../language/format.ts";
import { atTimeOfDay, localTime } from "../../time/local.ts";

/** The workspace as a plugin sees it: read-only, and no other. */
export function jobContext(
  scope: Scope,
  schedule: Schedule,
  jobType: JobType,
  {
    force,
    isTimeShort,
    ...outside
  }: Pick<JobContext<Config>, "signal" | "write" | "web"> & { force: boolean; isTimeShort(): boolean },
): JobContext<Config> {
  const context = timeContext(scope, schedule);
  const { now, zone } = context;
  const config = configInForce(scope, schedule);

  return {
    ...outside,
    name: schedule.name,
    // An installed plugin reads its settings in its own process.
    config: isInstalled(jobType) ? config : parseInput(jobType.config, config),
    now,
    coveredThrough: schedule.coveredThrough,
    state: JSON.parse(currentState(scope, schedule)?.json ?? "null"),
    notes: noteShelf(scope, zone),

    upcomingReminders: (until, limit) =>
      slowMap(scope, upcomingTasks(scope, until, limit), ({ item, at }) => ({
        title: item.title,
        at,
        priority: item.priority,
        line: upcomingLine(scope, item, at),
      })),

    briefing: () => briefingMessage(scope),

    sift: (candidates, sieve) =>
      sift(scope, { name: jobType.type, via: translate(jobType.title), candidates }, sieve, {
        force,
        write: outside.write,
      }),
    pollFeeds: () => pollFeeds(scope, outside.web, isTimeShort),

    daysFromNow: (days) => atTimeOfDay(now, zone, localTime(now, zone), days),
    formatDay: (at) => formatDay(at, context),
    formatInstant: (at) => formatInstant(at, context),
  };
}
