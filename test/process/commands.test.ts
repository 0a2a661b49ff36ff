import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { jobModule, openFolders } from "../admin/plugins/folders.ts";
import { BOOKMARKS, MARKDOWN, OPML, POCKET } from "../support/libraries.ts";
import { found } from "../support/reading.ts";
import { startWorld } from "../support/world.ts";
import { COMMAND, startMachine } from "./tickler.ts";

const LINKS = [
  { title: "Bread, slowly", url: "https://bakery.example/bread" },
  { title: "Café prices", url: "https://coffee.example/prices" },
];

async function startShell(files = {}, env = {}) {
  const { folder, node } = await startMachine({ isFirstStart: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);

  async function tickler(...args) {
    const running = node([COMMAND, ...args], env);

    return { code: await running.exited, output: running.output };
  }

  return { folder, tickler };
}

const succeeded = (pattern) => ({ code: 0, output: expect.stringMatching(pattern) });

function expectRefusal({ code, output }, pattern) {
  expect(output).toMatch(pattern);
  expect(output).not.toMatch(/^\s+at /m);
  expect(code).toBe(1);
}

describe("preview", () => {
  const rss = `<rss version="2.0"><channel><title>Food</title>${LINKS.map(
    ({ title, url }) => `<item><title>${title}</title><link>${url}</link></item>`,
  ).join("")}</channel></rss>`;
  const page =
    "<html><head><title>Jam</title></head><body><article><p>Boil it slowly.</p></article></body></html>";
  const feeds = [
    { title: "Bread & Butter", url: "https://bakery.example/feed?lang=en&full=1" },
    { title: "Café", url: "https://coffee.example/feed" },
  ];

  test.each([
    ["feed.xml", rss, { items: LINKS }],
    ["feeds.opml", OPML, { items: feeds }],
    ["pocket.csv", POCKET, { items: LINKS }],
    ["bookmarks.html", BOOKMARKS, { items: LINKS }],
    ["jam.html", page, { title: "Jam", text: "Boil it slowly." }],
    ["lisbon.md", MARKDOWN, { title: "Lisbon", text: "Take tram 28 early." }],
  ])("%s prints JSON alone, and nothing is stored", async (name, content, expected) => {
    const { folder, tickler } = await startShell({ [name]: content });
    const { code, output } = await tickler("preview", name, "--json");

    expect(JSON.parse(output)).toEqual(expected);
    expect(code).toBe(0);
    expect(readdirSync(folder)).toEqual([name]);
  });

  test("without --json it is a numbered list", async () => {
    const { tickler } = await startShell({ "feed.xml": rss });

    expect(await tickler("preview", "feed.xml")).toEqual(succeeded(/^2 items\n1\. Bread, slowly\n +https:/));
  });

  test("a missing file is named", async () => {
    const { tickler } = await startShell();

    expectRefusal(await tickler("preview", "nowhere.xml"), /no file nowhere\.xml/);
  });
});

describe("import", () => {
  test("beside a running bot, it fills the owner's chat or the one named, once", async () => {
    const { ana, bo, dataDir } = await startWorld();
    await ana.say("/start");
    await bo.say("/start");
    const { tickler } = await startShell(
      { "pocket.csv": POCKET, "lisbon.md": MARKDOWN },
      { DATA_DIR: dataDir },
    );

    expect(await tickler("import", "pocket.csv")).toEqual(succeeded(/added 2 notes/));
    expect(await tickler("import", "pocket.csv")).toEqual(succeeded(/added nothing/));
    expect(await tickler("import", "lisbon.md", "--chat", "102")).toEqual(succeeded(/added 1 note/));
    expectRefusal(await tickler("import", "lisbon.md", "--chat", "-999"), /no chat -999/);

    expect([await found(ana, "bread"), await found(ana, "tram")]).toEqual([["Bread, slowly"], []]);
    expect([await found(bo, "bread"), await found(bo, "tram")]).toEqual([[], ["Lisbon"]]);
  });

  test("before the first start, it says what to do", async () => {
    const { tickler } = await startShell({ "pocket.csv": POCKET });

    expectRefusal(await tickler("import", "pocket.csv"), /\/start/);
  });

  test("a file of no known kind is refused with the kinds that are read", async () => {
    const { tickler } = await startShell({ "budget.csv": "month,amount\nMarch,40\n" });

    expectRefusal(await tickler("import", "budget.csv"), /OPML.*Pocket/s);
  });

  test("a folder of Markdown is refused with the advice to zip it", async () => {
    const { tickler } = await startShell();
    const vault = openFolders().folder("vault", { "lisbon.md": MARKDOWN });

    expectRefusal(await tickler("import", vault), /folder.*zip/is);
  });
});

describe("plugin", () => {
  test("add, replace from a zip, list and remove", async () => {
    const { folder, tickler } = await startShell();
    const sources = openFolders();
    const first = sources.folder("tides", { "index.js": jobModule("tides") });
    const second = sources.zip("tides.zip", { "index.js": jobModule("waves") });

    expect(await tickler("plugin", "add", first)).toEqual(succeeded(/Installed tides: job type tides/));
    expect(await tickler("plugin", "add", second)).toEqual(succeeded(/Replaced tides/));
    expect(await tickler("plugin", "list")).toEqual({ code: 0, output: "tides: job type waves\n" });
    expect(await tickler("plugin", "remove", "tides")).toEqual(succeeded(/Removed tides/));
    expect(readdirSync(join(folder, "data/plugins"))).toEqual([]);
  });

  test.each([
    ["an entry that leaves its folder", { "index.js": jobModule("tides"), "../left.js": "" }, /outside/],
    ["a built-in type", { "index.js": jobModule("digest") }, /"digest" is already in use/],
    ["code that throws", { "index.js": 'throw new Error("No licence key");' }, /No licence key/],
  ])("a zip with %s is refused, and leaves nothing", async (_fault, files, reason) => {
    const { folder, tickler } = await startShell();
    const plugins = join(folder, "data/plugins");

    expectRefusal(await tickler("plugin", "add", openFolders().zip("tides.zip", files)), reason);
    expect(existsSync(plugins) ? readdirSync(plugins) : []).toEqual([]);
  });
});
