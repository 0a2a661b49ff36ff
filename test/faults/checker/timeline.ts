// How long before a cut a send may still have been unrecorded, on a busy machine.
const BEFORE_CUT = 5000;

/** The lowest and highest that the stepped wall clock read between two moments. */
export function wallRange(steps, from, to) {
  const between = steps.filter(({ tick }) => tick >= from.tick && tick <= to.tick);
  const readings = [from.at, to.at, ...between.flatMap((step) => [step.from, step.to])];

  return { lowest: Math.min(...readings), highest: Math.max(...readings) };
}

export const isJustBefore = ({ tick }, cut) => tick >= cut.since - BEFORE_CUT && tick <= cut.tick;

/**
 * The messages that the bot cannot know to have arrived: Telegram gave no answer, or it was the
 * chat's last before a kill or an outage. So a cut excuses one message in a chat at most,
 * and one upload, which travels beside the messages.
 */
export function sendsInFlight({ messages, cuts, halts }) {
  const lastBeforeCuts = cuts.flatMap((cut) => {
    // What a full disk kept from being recorded may still be waiting for its next try.
    const since = Math.min(
      ...[cut, ...halts.filter((halt) => isJustBefore(halt, cut))].map((one) => one.since),
    );
    const recent = messages.filter((message) => isJustBefore(message, { ...cut, since }));

    return [
      ...new Map(recent.map((message) => [`${message.chatId} ${Boolean(message.audio)}`, message])).values(),
    ];
  });

  return new Set([...messages.filter(({ unanswered }) => unanswered), ...lastBeforeCuts]);
}
