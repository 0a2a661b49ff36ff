const now = Date.parse("2027-03-10T11:00Z");

/** Wednesday noon in Berlin. The chat has no tasks, so it needs no database. */
export const scopeWith = (preferences = {}) => ({
  now,
  rows: () => ({ first: () => undefined }),
  saidAt: now,
  workspace: { timezone: "Europe/Berlin", preferences },
});
