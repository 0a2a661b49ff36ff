// Faults are spread over `seconds`. A request goes out every `gap` ms until they are over and `reminders` are asked for.

export const FULL = {
  chats: 40,
  seconds: 270,
  gap: 280,
  // With room for those that a failing model refuses.
  reminders: 1100,
  rounds: { process: 4, telegram: 12, model: 12, clock: 10 },
  atLeast: { reminders: 1000, faults: 200 },
};

export const SHORT = {
  chats: 16,
  seconds: 35,
  gap: 280,
  reminders: 100,
  rounds: { process: 1, telegram: 1, model: 1, clock: 1 },
  atLeast: { reminders: 80, faults: 25 },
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
