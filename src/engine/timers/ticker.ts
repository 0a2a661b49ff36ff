import { wordingOf } from "../../base/errors.ts";
import { message } from "../../base/text/message.ts";
import { t, word } from "../../base/text/t.ts";
import { statement } from "../../db/layout.ts";
import { isStorageFault } from "../../db/open.ts";
import type { Timer } from "../../db/tables.ts";
import { SECOND } from "../../time/units.ts";
import type { Core } from "../core.ts";
import { post } from "../outbox/post.ts";
import { inWorkspace } from "../scope.ts";
import { LEAP, undoLeap } from "./correction.ts";
import { dueByChat, earliestTimer } from "./due.ts";

// Looking this often notices a suspend, a stepped clock and another process's changes,
// and stays far below the longest delay that setTimeout takes.
const LONGEST_SLEEP = SECOND;

// The first messages of a burst leave while the rest are still being stored.
const LONGEST_COMMIT_MS = 10;

// What has come due since the list was made may be more urgent than what is left of it.
const LIST_LASTS_MS = 250;

/** The one clock. Returns the function that stops it. */
export function startTicker(core: Core): () => void {
  const { clock, log, signals } = core;
  let cancel = (): void => {};
  let sleepsFor = Infinity;
  let lastTickAt = Infinity;
  let due: Timer[][] = [];
  let listedAt = 0;

  function wakeIn(ms: number): void {
    cancel();
    sleepsFor = ms;
    cancel = clock.after(ms, tick);
  }

  function tick(): void {
    try {
      if (clock.now() < lastTickAt - LEAP) undoLeap(core);
      lastTickAt = clock.now();

      if (due.length === 0 || clock.monotonic() - listedAt > LIST_LASTS_MS) {
        due = dueByChat(core);
        listedAt = clock.monotonic();
      }
      if (due.length > 0) due = due.slice(fireSome(core, due));

      const untilNext = (earliestTimer(core) ?? Infinity) - clock.now();
      if (untilNext > 0) due = [];
      wakeIn(Math.max(0, Math.min(untilNext, LONGEST_SLEEP)));
    } catch (error) {
      log.error({ err: error }, "The clock could not write to the database and will try again");
      due = [];
      wakeIn(LONGEST_SLEEP);
    }
  }

  // A wake that is already set stays, or a stream of changes could put the tick off for ever.
  const wake = (): void => {
    if (sleepsFor > 0) wakeIn(0);
  };

  signals.on("timer", wake);
  tick();

  return () => {
    signals.off("timer", wake);
    cancel();
  };
}

/** Fires whole chats, so that what one has due together is sent together. Returns how many. */
function fireSome(core: Core, chats: Timer[][]): number {
  const endsAt = performance.now() + LONGEST_COMMIT_MS;

  return core.transaction(() => {
    let count = 0;

    do {
      for (const timer of chats[count] ?? []) fire(core, timer);
      count += 1;
    } while (count < chats.length && performance.now() < endsAt);

    return count;
  });
}

function fire(core: Core, timer: Timer): void {
  // It may have been cleared or moved since it was listed.
  const take = statement(core.db, "delete from timers where id = ? and due_at <= ?");
  if (take.run(timer.id, core.clock.now()).changes === 0) return;

  try {
    inWorkspace(core, timer.workspaceId, (scope) =>
      core.features.timers[timer.kind].fire(scope, timer.subjectId, timer.dueAt),
    );
  } catch (error) {
    if (isStorageFault(error)) throw error;

    // One unreadable rule must not stop the clock for everyone.
    core.log.error({ err: error, timer }, "A timer could not fire");
    inWorkspace(core, timer.workspaceId, (scope) => {
      const text = t(
        "⚠️ Something was due just now, but I could not read it: {problem}\nSet its time again in /reminders or /schedules.",
        { problem: core.redact(word(wordingOf(error))) },
      );
      post(scope, "notice", message(text), { topicId: null });
    });
  }
}
