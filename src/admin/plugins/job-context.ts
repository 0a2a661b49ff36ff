import { phrase, translate, type Wording } from "../../base/text/t.ts";
import type { Run, Schedule } from "../../db/tables.ts";
import { parseInput } from "../../engine/operation.ts";
import { slowMap } from "../../engine/patience.ts";
import { type Config, configInForce } from "../../engine/plugins/config.ts";
import { isInstalled } from "../../engine/plugins/installed.ts";
import type { JobContext, JobType } from "../../engine/plugins/job-type.ts";
import { currentState } from "../../engine/plugins/state.ts";
import { addToTrail } from "../../engine/runs/trail.ts";
import { inWorkspace, type Scope, timeContext } from "../../engine/scope.ts";
import { upcomingTasks } from "../../features/briefing/agenda.ts";
import { upcomingLine } from "../../features/briefing/cards/agenda.ts";
import { briefingMessage } from "../../features/briefing/cards/briefing.ts";
import { reviewMessage } from "../../features/briefing/cards/look-back.ts";
import { pollFeeds } from "../../features/feeds/poll.ts";
import { sift } from "../../features/feeds/stories/sift.ts";
import { noteShelf } from "../../features/notes/shelf.ts";
import type { WebSearch } from "../../io/net/search.ts";
import { formatDay, formatInstant } from "../../language/format.ts";
import { atTimeOfDay, localTime } from "../../time/local.ts";
import { LOOK_UP_SPECS, lookUp } from "./look-ups.ts";

interface Outside extends Pick<JobContext<Config>, "signal" | "write" | "complete" | "web"> {
  run: Run;
  search: WebSearch | undefined;
  isTimeShort(): boolean;
}

/** The workspace as a plugin sees it: read-only, and no other. */
export function jobContext(
  scope: Scope,
  schedule: Schedule,
  jobType: JobType,
  { run, search, isTimeShort, ...outside }: Outside,
): JobContext<Config> {
  const context = timeContext(scope, schedule);
  const { now, zone } = context;
  const config = configInForce(scope, schedule);

  const record = (source: Wording): void =>
    inWorkspace(scope.core, run.workspaceId, (later) => addToTrail(later, run.id, source));

  return {
    ...outside,
    name: schedule.name,
    // An installed plugin reads its settings in its own process.
    config: isInstalled(jobType) ? config : parseInput(jobType.config, config),
    now,
    zone,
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
    review: () => reviewMessage(scope),

    tokensSpent: run.tokens ?? 0,
    record,
    lookUps: LOOK_UP_SPECS,
    lookUp: (name, json) => lookUp(scope, name, json, record),

    search:
      search &&
      ((query) => {
        record(phrase("a web search for “{query}”", { query }));
        return search(query, outside.signal);
      }),

    sift: (candidates, sieve) =>
      sift(scope, { name: jobType.type, via: translate(jobType.title), candidates }, sieve, {
        force: run.cause === "forced",
        write: outside.write,
      }),
    pollFeeds: () => pollFeeds(scope, outside.web, isTimeShort),

    daysFromNow: (days) => atTimeOfDay(now, zone, localTime(now, zone), days),
    formatDay: (at) => formatDay(at, context),
    formatInstant: (at) => formatInstant(at, context),
  };
}
