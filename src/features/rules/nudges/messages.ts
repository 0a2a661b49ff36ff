import type { MessageHooks } from "../../../engine/features.ts";
import { MOST_PER_MESSAGE } from "../../../engine/outbox/post.ts";
import type { Scope } from "../../../engine/scope.ts";
import { hasOwnWords, nudgeMessage } from "../cards/nudges.ts";
import { nudgesAreComing, reviewNudges } from "./review.ts";

const ROOM = 4000;

export const NUDGES: MessageHooks<Scope> = {
  review: reviewNudges,
  isGathering: nudgesAreComing,

  // Deadlines always fit, as a long list of them is cut short. Notices with words of their own may need a second message.
  draw(scope, candidates) {
    const worded = candidates.filter(({ row }) => row.nudge && hasOwnWords(row.nudge));

    for (let count = Math.min(worded.length, MOST_PER_MESSAGE); ; count -= 1) {
      const contents = candidates.filter((item, index) => index === 0 || worded.indexOf(item) < count);
      const rows = contents.map(({ row }) => row);
      const message = nudgeMessage(scope, rows, scope.now);

      if (message.text.length <= ROOM || count <= 0)
        return { contents, payload: { type: "message", message } };
    }
  },
};
