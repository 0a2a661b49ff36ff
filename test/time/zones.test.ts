import { expect, it } from "vitest";
import { findZones } from "../../src/language/index.ts";
import { PLACE_ALIASES } from "../../src/time/zones/aliases.ts";
import { canonicalZone, hostZone, zoneAt } from "../../src/time/zones.ts";

async function zonesOf(text: string): Promise<string[]> {
  return (await findZones(text)).map((match) => match.zone);
}

it.each([
  ["america/new york", "America/New_York"],
  ["ASIA/KOLKATA", "Asia/Kolkata"],
  ["Europe/Kiev", "Europe/Kyiv"],
  ["gmt", "UTC"],
  ["EST", null],
  ["Mars/Base", null],
])("spells %s as %s", (name, expected) => {
  expect(canonicalZone(name)).toBe(expected);
});

it.each([
  ["new york", "America/New_York"],
  ["São Paulo", "America/Sao_Paulo"],
  ["München", "Europe/Berlin"],
  ["Portland, Oregon", "America/Los_Angeles"],
  ["portland me usa", "America/New_York"],
  ["London, Ontario", "America/Toronto"],
  ["I'm in Berlin.", "Europe/Berlin"],
  ["London", "Europe/London"],
  ["Paris", "Europe/Paris"],
  ["the Netherlands", "Europe/Amsterdam"],
  ["France", "Europe/Paris"],
  ["India", "Asia/Kolkata"],
  ["Lord Howe", "Australia/Lord_Howe"],
  ["UTC+2", "Etc/GMT-2"],
  ["gmt -05:00", "Etc/GMT+5"],
  ["UTC+5:30", "Asia/Kolkata"],
  ["EST", "America/New_York"],
  ["Pacific time", "America/Los_Angeles"],
])("finds one zone for %j", async (text, zone) => {
  expect(await zonesOf(text)).toEqual([zone]);
});

it.each(["Portland", "Springfield", "USA", "Georgia", "Victoria", "Washington", "IST"])(
  "offers a choice for %s",
  async (text) => {
    const labels = new Set((await findZones(text)).map((match) => match.label));

    expect(labels.size).toBeGreaterThan(1);
    expect(labels.size).toBeLessThanOrEqual(6);
  },
);

it.each(["", "hi", "ok", "yes", "thanks", "help", "/start", "remind me to call Paris", "UTC+15", "42"])(
  "finds none for %j",
  async (text) => {
    expect(await zonesOf(text)).toEqual([]);
  },
);

it("knows the place behind every alias", async () => {
  const unknown: string[] = [];
  for (const alias of PLACE_ALIASES.keys()) {
    if ((await zonesOf(alias)).length === 0) unknown.push(alias);
  }

  expect(unknown).toEqual([]);
});

it("finds the zone of a location and of the host", async () => {
  expect(await zoneAt(50.45, 30.52)).toBe("Europe/Kyiv");
  expect(hostZone()).toBe("UTC");
});
