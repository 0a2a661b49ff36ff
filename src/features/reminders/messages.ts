import type { MessageHooks, Owed } from "../../engine/features.ts";
import { MOST_PER_MESSAGE, MOST_PER_PAGE, MOST_UNFOLDED, owe, RANKS } from "../../engine/outbox/post.ts";
import { isLate } from "../../engine/runs/explain.ts";
import type { Scope } from "../../engine/scope.ts";
import { isCatchingUp } from "../../engine/timers/backlog.ts";
import { followDelivery } from "../agreements/watch.ts";
import { ringMessage } from "./cards/rings.ts";

// The characters that fit one message, and what each line needs for its notes.
const ROOM = 3600;
const ROOM_PER_LINE = 110;
const ROOM_FOR_NAMES = 70;

// Up to three messages of late rings are shown in full.
const MOST_LATE = 3 * MOST_PER_MESSAGE;

/** Rings and missed schedules that are due together share one message, which has pages if they are a flood. */
export const RINGS: MessageHooks<Scope> = {
  isGathering: isCatchingUp,

  draw(scope, candidates) {
    const isOld = ({ run }: Owed): boolean => run !== null && isLate(run, scope.now);
    const late = candidates.filter(isOld);
    const [first] = candidates;

    // What is due now is not buried among what was missed.
    const alike =
      late.length <= MOST_LATE ? candidates : isOld(first) ? late : candidates.filter((item) => !isOld(item));
    const isFlood =
      alike.length > MOST_UNFOLDED || (alike === late && late.some(({ row }) => row.rank !== RANKS.high));

    const contents = isFlood ? alike : fitting(alike);
    const shown = isFlood ? contents.slice(0, MOST_PER_PAGE) : contents;
    const page = isFlood
      ? { start: 0, total: contents.length, next: contents[MOST_PER_PAGE]?.run?.id }
      : undefined;

    return {
      contents,
      payload: { type: "message", message: ringMessage(scope, shown, scope.now, { page }) },
    };
  },

  afterSend(scope, { row, run, task }, { status }) {
    if (status === "sent" && task && run) followDelivery(scope, task, run);

    const media = task?.attachment?.media;
    if (status === "sent" && media && run?.cause !== "nag") {
      owe(scope, { kind: "notice", rank: row.rank, topicId: row.topicId, payload: { type: "media", media } });
    }
  },
};

function fitting(candidates: Owed[]): Owed[] {
  let used = 0;

  return candidates.slice(0, MOST_PER_MESSAGE).filter(({ task, schedule }, index) => {
    const carried = Math.min(task?.attachment?.text.length ?? 0, 300);
    used += task?.assignment || task?.stock ? ROOM_FOR_NAMES : 0;
    used += ROOM_PER_LINE + carried + (task?.title ?? schedule?.name ?? "").length;

    return index === 0 || used <= ROOM;
  });
}
