// How long before a cut a send may still have been unrecorded, on a busy machine.
const BEFORE_CUT = 5000;

/** The lowest and highest that the stepped wall clock read between two moments. */
export function wallRange(steps, from, to) {
  const between = steps.filter(({ tick }) => tick >= from.tick && tick <= to.tick);
  const readings = [from.at, to.at, ...between.flatMap((step) => [step.from, step.to])];

  return { lowest: Math.min(...readings), highest: Math.max(...readings) };
}

/**
 * The messages that the bot cannot know to have arrived: Telegram gave no answer, or it was the
 * chat's last before a kill or an outage. So a cut excuses one message in a chat at most.
 */
export function sendsInFlight({ messages, cuts }) {
  const lastBeforeCuts = cuts.flatMap(({ since, tick }) => {
    const recent = messages.filter((message) => message.tick >= since - BEFORE_CUT && message.tick <= tick);

    return [...new Map(recent.map((message) => [message.chatId, message])).values()];
  });

  return new Set([...messages.filter(({ unanswered }) => unanswered), ...lastBeforeCuts]);
}
