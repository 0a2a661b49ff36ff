// Faults are spread over `seconds`. A request goes out every `gap` ms until they are over and `reminders` are asked for.
// `features` adds chats with feeds, rules and episodes, which get a subject every `gap` ms of their own.

export const FULL = {
  botsAtOnce: 1,
  chats: 40,
  seconds: 270,
  gap: 280,
  // With room for those that a failing model refuses.
  reminders: 1100,
  features: { readers: 4, planners: 6, listeners: 3, gap: 900 },
  rounds: { process: 4, telegram: 12, model: 12, clock: 10 },
  atLeast: { reminders: 1000, faults: 200, entries: 100, firings: 200, heard: 80 },
};

export const SHORT = {
  // A trial mostly waits, so two share a machine well.
  botsAtOnce: 2,
  chats: 16,
  seconds: 35,
  gap: 280,
  reminders: 100,
  features: { readers: 2, planners: 2, listeners: 1, gap: 1200 },
  rounds: { process: 1, telegram: 1, model: 1, clock: 1 },
  atLeast: { reminders: 80, faults: 25, entries: 8, firings: 20, heard: 8 },
};

/** Just enough to show up a deliberate bug. */
export const brief = (fault, times = 0) => ({
  chats: 12,
  seconds: 2,
  gap: 100,
  reminders: 30,
  rounds: { telegram: times },
  only: [fault],
});
