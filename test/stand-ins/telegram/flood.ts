import { tooManyRequests } from "./refusal.ts";

const BURST = 5;

/** Returns `admit(chat)`, which counts one new message or throws a 429. Refused messages cost nothing. */
export function createFloodControl(monotonic) {
  const overall = [];
  const perChat = new Map();

  return function admit(chat) {
    const at = monotonic();
    const state = perChat.get(chat.id) ?? { fullAt: at, recent: [] };

    const wait = Math.max(
      state.fullAt - at - (BURST - 1) * 1000,
      chat.type === "private" ? 0 : waitForWindow(state.recent, at, 20, 60_000),
      waitForWindow(overall, at, 30, 1000),
    );
    // The margin absorbs floating-point error at an exact refill.
    if (wait > 0.001) throw tooManyRequests(Math.ceil((wait - 0.001) / 1000));

    state.fullAt = Math.max(state.fullAt, at) + 1000;
    state.recent = [...state.recent.slice(-19), at];
    perChat.set(chat.id, state);

    overall.push(at);
    if (overall.length > 30) overall.shift();
  };
}

function waitForWindow(times, at, limit, span) {
  return times.length < limit ? 0 : times.at(-limit) + span - at;
}
