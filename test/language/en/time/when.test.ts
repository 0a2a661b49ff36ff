import { afterEach, describe, expect, it, vi } from "vitest";
import { answerLine, runWhen } from "../../../../cli/when.ts";

const options = { now: "2030-06-04T14:20", timezone: "Europe/Lisbon" };

afterEach(() => vi.restoreAllMocks());

describe("tickler when", () => {
  it("explains a request with its title and next three times", async () => {
    const log = vi.spyOn(console, "log").mockImplementation(() => {});

    await runWhen("remind me every friday at 5pm to log hours", options);

    expect(log.mock.lastCall?.[0]).toMatch(
      /^log hours\n.*Friday.*\nNext: Fri 7 Jun 17:00.*Fri 21 Jun 17:00$/,
    );
  });

  it("takes a now with no offset as local to the zone", () => {
    expect(answerLine(JSON.stringify({ text: "in 5 min stretch", ...options }))).toEqual({
      title: "stretch",
      next: ["2030-06-04T13:25:00Z"],
    });
  });

  it.each([
    "{not json",
    "[]",
    '{"text": "in 5 min", "timezone": "Mars/Base"}',
    '{"text": "in 5 min", "now": "04/06/2030"}',
    '{"text": "the shop shuts at 5pm"}',
    '{"text": "remind me tomorrow at 7 to go"}',
  ])("gives a reason and no times for %s", (line) => {
    expect(answerLine(line, options)).toEqual({ title: null, next: null, reason: expect.any(String) });
  });
});
