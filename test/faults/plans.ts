// Faults are spread over `seconds`. A request goes out every `gap` ms until they are over and `reminders` are asked for.
// `features` adds chats with feeds, rules and episodes, which get a subject every `gap` ms of their own.
// With `householdGap`, one person asks that often for a ring for another, or for an alert to them.
// Each of the `attendees` follows a calendar, whose events move or are cancelled.
// Each round of `groups` upgrades one basic group.

const TO_THE_END = {
  // People also ask for warnings, and move and skip by name.
  byName: true,
  householdGap: 2500,
  // Two chats check a price this often. A second press within 3 seconds would be refused.
  watchGap: 3200,
  // This many reminders of one chat come due within the last step.
  backlog: 64,
  // Minutes, to pass every reminder and the half hour for which a feed that failed is left alone.
  // It takes two steps, since the history lists only so many missed runs.
  lastSteps: [16, 16],
};

export const FULL = {
  botsAtOnce: 1,
  chats: 40,
  seconds: 270,
  gap: 280,
  // With room for those that a failing model refuses.
  reminders: 1100,
  features: { readers: 4, planners: 6, listeners: 3, gap: 900 },
  groups: { basic: 4, forums: 2, crowded: 1 },
  attendees: 4,
  ...TO_THE_END,
  rounds: { process: 4, telegram: 12, model: 12, clock: 10, groups: 4, sites: 3, uploads: 3 },
  atLeast: {
    reminders: 1000,
    inGroups: 200,
    changes: 20,
    warnings: 10,
    faults: 200,
    entries: 100,
    links: 15,
    firings: 200,
    heard: 80,
    crossings: 60,
    alerts: 15,
    eventRings: 32,
    eventChanges: 30,
    priceDrops: 10,
  },
};

export const SHORT = {
  // A trial mostly waits, so two share a machine well.
  botsAtOnce: 2,
  chats: 16,
  seconds: 35,
  gap: 280,
  reminders: 100,
  features: { readers: 2, planners: 2, listeners: 1, gap: 1200 },
  groups: { basic: 1, forums: 1, crowded: 1 },
  attendees: 1,
  ...TO_THE_END,
  rounds: { process: 1, telegram: 1, model: 1, clock: 1, groups: 1, sites: 1, uploads: 1 },
  atLeast: {
    reminders: 140,
    inGroups: 30,
    changes: 2,
    faults: 37,
    entries: 20,
    links: 6,
    firings: 20,
    heard: 8,
    crossings: 8,
    alerts: 2,
    eventRings: 8,
    eventChanges: 6,
    priceDrops: 1,
  },
};

/** Just enough to show up a deliberate bug. */
export const brief = (fault, times = 0) => ({
  chats: 12,
  seconds: 2,
  gap: 100,
  reminders: 30,
  rounds: { telegram: times },
  only: [fault],
  // Past the last repeat and the last snooze.
  lastSteps: [11],
});
