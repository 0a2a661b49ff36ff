// The second half of a check: storing what was fetched, and telling the chat how it went.

import { desc, eq } from "drizzle-orm";
import { mapText, phrase } from "../../base/text/t.ts";
import type { Calendar, Run } from "../../db/tables.ts";
import { calendars, changes, runs } from "../../db/tables.ts";
import { changesOf, findItem, writeColumns } from "../../engine/changes/items.ts";
import { post, replaceProgress } from "../../engine/outbox/post.ts";
import type { Scope } from "../../engine/scope.ts";
import { zoneOf } from "../../engine/scope.ts";
import type { Steps } from "../../engine/slices.ts";
import { setTimer } from "../../engine/timers/timers.ts";
import { HOUR } from "../../time/units.ts";
import { watchRisk } from "../tasks/watch.ts";
import { brokenNotice, calendarCard, calendarReceipt, notFollowedCard } from "./cards/calendars.ts";
import { refreshAllDaysOff } from "./days-off.ts";
import { FOLLOWED } from "./events.ts";
import type { Fetched } from "./fetch.ts";
import { CHECK_EVERY, fireCheck } from "./firing.ts";
import { followEvents } from "./followers.ts";
import { armEvents, holdOfNews } from "./ring-times.ts";
import { hideAddresses } from "./secrecy.ts";
import { storeEvents } from "./store.ts";

// Calendar servers fail now and then, and the stored events ring meanwhile.
const BROKEN_AFTER = { failures: 3, time: 2 * HOUR };
const LONGEST_WAIT = 6 * HOUR;

const HEALTHY = { failuresInARow: 0, failingSince: null, isFailureTold: false, error: null };

/** `checked` is the calendar as it was when the fetch began. */
export function* storeCheck(scope: Scope, run: Run, checked: Calendar, fetched: Fetched): Steps<true> {
  const { id } = checked;
  const rows = scope.rows(calendars);
  const isCurrent = (): boolean => rows.get(id, FOLLOWED)?.url === checked.url;

  if (fetched.is === "read" && isCurrent()) {
    const { reading } = fetched;

    if (reading.digest !== rows.get(id)?.digest) {
      rows.set(id, { digest: null });
      yield* storeEvents(scope, id, reading);
      watchRisk(scope);
    }

    yield* refreshAllDaysOff(scope, id);
  }

  if (isCurrent()) yield* followEvents(scope, id);

  // The calendar's row says how its last check went, so the run is not kept.
  scope.rows(runs).delete(eq(runs.id, run.id));

  if (isCurrent()) conclude(scope, id, fetched);
  // It was given another address meanwhile, or the chat another zone.
  if (!isCurrent() || (fetched.is === "read" && fetched.reading.zone !== zoneOf(scope))) fireCheck(scope, id);

  return true;
}

/** For a check that the bot stopped in, time after time. */
export function failCheck(scope: Scope, run: Run): void {
  if (scope.rows(calendars).get(run.subjectId, FOLLOWED))
    conclude(scope, run.subjectId, { is: "failed", error: run.errors.at(-1) ?? phrase("It failed.") });
}

function conclude(scope: Scope, id: number, fetched: Fetched): void {
  const before = findItem(scope, "calendar", id);
  const calendar = scope
    .rows(calendars)
    .update(id, { ...outcomeOf(scope, before, fetched), checkedAt: scope.now, progressId: null });
  const { progressId } = before;
  const made = scope.rows(changes).first(changesOf("calendar", id), desc(changes.id));

  if (calendar.readAt === null) {
    // The row stays in the trash, so that Try again works and its address is still hidden.
    scope.rows(changes).delete(changesOf("calendar", id));
    writeColumns(scope, "calendar", id, { deletedAt: scope.now });
    if (progressId !== null) replaceProgress(scope, progressId, notFollowedCard(calendar));
    return;
  }

  if (fetched.is === "failed" && fetched.retryAt) {
    const wait = Math.min(Math.max(fetched.retryAt - scope.now, CHECK_EVERY), LONGEST_WAIT);
    setTimer(scope, "calendar", id, scope.now + wait);
  }

  if (progressId !== null) {
    const change = {
      kind: "calendar",
      item: calendar,
      outcome: "created",
      changeId: made?.id ?? null,
    } as const;
    replaceProgress(
      scope,
      progressId,
      before.readAt === null ? calendarReceipt(scope, change) : calendarCard(scope, calendar),
    );
  }

  if (isBroken(scope, calendar) && !calendar.isFailureTold && !holdOfNews(scope)) {
    scope.rows(calendars).set(id, { isFailureTold: true });
    post(scope, "notice", brokenNotice(scope, calendar), { topicId: calendar.topicId });
  }

  armEvents(scope, id);
}

function isBroken({ now }: Scope, { url, failuresInARow, failingSince }: Calendar): boolean {
  return (
    url === null ||
    (failuresInARow >= BROKEN_AFTER.failures && now - (failingSince ?? now) >= BROKEN_AFTER.time)
  );
}

function outcomeOf(scope: Scope, calendar: Calendar, fetched: Fetched): Partial<Calendar> {
  if (fetched.is === "unchanged") return HEALTHY;

  if (fetched.is === "failed") {
    return {
      failuresInARow: calendar.failuresInARow + 1,
      failingSince: calendar.failingSince ?? scope.now,
      error: mapText(fetched.error, (text) => hideAddresses(scope, scope.core.redact(text))),
    };
  }

  const { name, digest, unread, unknownZone, zone, validators } = fetched.reading;
  return {
    ...HEALTHY,
    ...validators,
    name: calendar.name ?? name,
    digest,
    unread: unread.length,
    unknownZone,
    readAt: scope.now,
    readIn: zone,
  };
}
