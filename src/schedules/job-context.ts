import { briefingMessage } from "../cards/briefing.ts";
import type { Schedule } from "../db/tables.ts";
import { settingsOf } from "../extensions/settings.ts";
import { pollFeeds } from "../feeds/poll.ts";
import { noteShelf } from "../notes/shelf.ts";
import { parseInput } from "../operation.ts";
import { sift } from "../stories/sift.ts";
import { upcomingTasks } from "../tasks/agenda.ts";
import { formatDay, formatInstant } from "../time/format.ts";
import { atTimeOfDay, localTime } from "../time/local.ts";
import { type Scope, timeContext } from "../workspaces/scope.ts";
import type { Config } from "./config.ts";
import type { JobContext, JobType } from "./job-type.ts";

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

  return {
    ...outside,
    name: schedule.name,
    config: parseInput(jobType.config, { ...settingsOf(scope, jobType.type).config, ...schedule.config }),
    now,
    coveredThrough: schedule.coveredThrough,
    notes: noteShelf(scope, zone),

    upcomingReminders: (until, limit) =>
      upcomingTasks(scope, until, limit).map(({ item: { title, priority }, at }) => ({
        title,
        at,
        priority,
      })),

    briefing: () => briefingMessage(scope),

    sift: (candidates, sieve) =>
      sift(scope, { name: jobType.type, via: jobType.title, candidates }, sieve, {
        force,
        write: outside.write,
      }),
    pollFeeds: () => pollFeeds(scope, outside.web, isTimeShort),

    daysFromNow: (days) => atTimeOfDay(now, zone, localTime(now, zone), days),
    formatDay: (at) => formatDay(at, context),
    formatInstant: (at) => formatInstant(at, context),
  };
}
