const now = Date.parse("2027-03-10T11:00Z");

/** Wednesday noon in Berlin. Reading typed text needs no database. */
export const scopeWith = (preferences = {}) => ({
  now,
  saidAt: now,
  workspace: { timezone: "Europe/Berlin", preferences },
});
