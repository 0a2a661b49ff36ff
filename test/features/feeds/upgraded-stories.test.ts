import { expect, test } from "vitest";
import { seedSchedule } from "../../support/seed.ts";
import { newsOn, titlesOf } from "../../support/stories.ts";
import { startWorld } from "../../support/world.ts";

const FEED = "https://blog.test/feed.xml";

// Each entry's id, link, and the key that Tickler 0.1.0 computed for it in this feed.
const STORED = [
  ["a", "https://blog.test/plain?utm_source=rss", "fa_GWV3Qp_93zJyP4N78tW"],
  ["b", "https://blog.test/branch?ref=main", "XXYR3mnsuMHuOT7aJ-tSuF"],
  ["c", "https://blog.test/anchor#part-2", "U80On2kt4bGyEXAJ2qDH8C"],
  ["d", "https://blog.test/log#v1", "NwBeuAp5sW2gkub__Ki3Zi"],
  ["e", "https://blog.test/log#v2", "eh2uCfrc60ZJromgTJvXn8"],
  ["f", "https://blog.test/", "udr5cOWzTfOI83O2tWd-ML"],
  ["g", "https://blog.test/", "ztu37DGjUfTn0EdffyN6ez"],
  ["i", "https://blog.test/advisories", "SeODrqpRBPO0R6bX5Jw70k"],
  ["j", "https://youtu.be/abcdefghijk?t=30", "a4VbpYGXDJQhEeL_9UKAph"],
];
const UNLINKED = { subscription: "a2gwSBItfY9Qxi3awr70j7", schedule: "yPH5-NQMktYb46Je9NLFak" };
const OLD = [...STORED, ["h"]].map(([guid, url], index) => ({
  title: `Old ${guid}`,
  guid,
  url,
  date: `2027-02-1${index}`,
}));

function storeKeys(world, keys, noteId = null) {
  for (const key of keys)
    world.sql(
      "insert into stories (workspace_id, key, note_id) select id, ?, ? from workspaces returning id",
      key,
      noteId,
    );
}

test.each([
  ["subscription", "passed over"],
  ["subscription", "sent"],
  ["schedule", "sent"],
])(
  "what a %s %s before the upgrade stays old, and new entries at its links arrive",
  async (follower, how) => {
    const world = await startWorld();
    const keys = [...STORED.map(([, , key]) => key), UNLINKED[follower]];
    world.web.feed(FEED, { items: [] });

    if (follower === "subscription") await world.ana.say(`/subscribe ${FEED}`);
    else await seedSchedule(world, { jobType: "rss", config: { feedUrl: FEED }, cron: "0 */4 * * *" });

    if (how === "sent") storeKeys(world, keys);
    else world.sql("update feeds set baseline = ? returning id", JSON.stringify(keys));

    world.web.feed(FEED, { items: OLD });
    await world.pass({ hours: 4 });
    expect(titlesOf(world)).toEqual([]);

    const added = ["advisories", "anchor#part-3"].map((path) => ({
      title: path,
      guid: path,
      url: `https://blog.test/${path}`,
      date: "2027-03-10",
    }));
    world.web.feed(FEED, { items: [...added, ...OLD] });
    await world.pass({ hours: 8 });
    expect(titlesOf(world)).toEqual(["advisories", "anchor#part-3"]);
  },
);

test("a link stored before the upgrade is still known, and its sibling is no longer taken for it", async () => {
  const world = await startWorld();
  const { ana, sql } = world;
  await ana.say("https://mail.test/u/0/#inbox/AAA");
  sql("update stories set key = 'S0_3UqsHnRxc0m4m5OZGnE' returning id");
  storeKeys(world, ["Xv1-bSSxr5id8L_EEfMtXl"]);

  await ana.say("https://mail.test/u/0/#inbox/AAA");
  expect(ana.last.text).toContain("Already saved");

  await ana.say("https://mail.test/u/0/#inbox/BBB");
  newsOn(world, ["Bees", "Wasps"]);
  await seedSchedule(world, { jobType: "hacker_news", cron: "0 13 * * *" });
  await world.pass({ hours: 1 });

  expect(sql("select url from notes").map(({ url }) => url)).toEqual([
    "https://mail.test/u/0/#inbox/AAA",
    "https://mail.test/u/0/#inbox/BBB",
    "https://news.test/wasps",
  ]);
});
