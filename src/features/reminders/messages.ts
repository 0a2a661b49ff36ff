import type { MessageHooks } from "../../engine/features.ts";
import { MOST_PER_MESSAGE, owe } from "../../engine/outbox/post.ts";
import type { Scope } from "../../engine/scope.ts";
import { ringMessage } from "./cards/rings.ts";

// The characters that fit one message, and what each line needs for its notes.
const ROOM = 3600;
const ROOM_PER_LINE = 110;

/** Rings and missed schedules that are due together share one message. */
export const RINGS: MessageHooks<Scope> = {
  draw(scope, candidates) {
    let used = 0;

    const contents = candidates.slice(0, MOST_PER_MESSAGE).filter(({ task, schedule }, index) => {
      const carried = Math.min(task?.attachment?.text.length ?? 0, 300);
      used += ROOM_PER_LINE + carried + (task?.title ?? schedule?.name ?? "").length;

      return index === 0 || used <= ROOM;
    });

    return { contents, payload: { type: "message", message: ringMessage(scope, contents, scope.now) } };
  },

  afterSend(scope, { row, run, task }, { status }) {
    const media = task?.attachment?.media;
    if (status === "sent" && media && run?.cause !== "nag") {
      owe(scope, { kind: "notice", rank: row.rank, topicId: row.topicId, payload: { type: "media", media } });
    }
  },
};
