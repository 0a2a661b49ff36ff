import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addPlugin, listPlugins, removePlugin } from "../../../cli/plugin.ts";
import { jobModule, openFolders } from "./folders.ts";

const PLUGIN = { "index.js": jobModule("mine") };

test("a plugin is added under its package's name, listed and removed", async () => {
  const { dataDir, folder } = openFolders();
  const path = folder("src", { ...PLUGIN, "package.json": '{"name": "@ada/Mine", "type": "module"}' });

  expect(await addPlugin(dataDir, path, [])).toMatch(
    /Installed ada-mine: job type mine.*next start.*full rights/s,
  );
  expect(await listPlugins(dataDir, [])).toBe("ada-mine: job type mine");
  expect(await listPlugins(dataDir, ["mine"])).toMatch(/ada-mine: broken.*already in use/);

  expect(await removePlugin(dataDir, "ada-mine")).toMatch(/Removed ada-mine/);
  expect(await listPlugins(dataDir, [])).toMatch(/No plugins.*tickler plugin add/);
  expect(readdirSync(join(dataDir, "plugins"))).toEqual([]);
});

test("a zip with one top folder and macOS's extras is installed without them", async () => {
  const { dataDir, zip } = openFolders();
  const path = zip("Archive.zip", { "mine/index.js": PLUGIN["index.js"], "__MACOSX/mine/._index.js": "x" });

  await addPlugin(dataDir, path, []);

  expect(readdirSync(join(dataDir, "plugins/mine"))).toEqual(["index.js", "package.json"]);
});

test("a new copy replaces the earlier one whole, but a broken copy changes nothing", async () => {
  const { dataDir, folder } = openFolders();
  await addPlugin(dataDir, folder("1/mine", { ...PLUGIN, "old.txt": "" }), []);

  expect(await addPlugin(dataDir, folder("2/mine", PLUGIN), [])).toMatch(/^Replaced mine/);
  expect(existsSync(join(dataDir, "plugins/mine/old.txt"))).toBe(false);

  await expect(addPlugin(dataDir, folder("3/mine", { "index.js": "(" }), [])).rejects.toThrow(
    /not installed/,
  );
  expect(readFileSync(join(dataDir, "plugins/mine/index.js"), "utf8")).toBe(PLUGIN["index.js"]);
  expect(readdirSync(join(dataDir, "plugins"))).toEqual(["mine"]);
});

test("a type that another installed plugin has is refused", async () => {
  const { dataDir, folder } = openFolders();
  await addPlugin(dataDir, folder("second", PLUGIN), []);

  await expect(addPlugin(dataDir, folder("first", PLUGIN), [])).rejects.toThrow(/"mine" is already in use/);
});

test.each(["../out.js", "a/../../out.js", "/out.js", "..\\out.js", "C:out.js", "__MACOSX/../../out.js"])(
  "a zip with the entry %s is refused before anything is written",
  async (entry) => {
    const { root, dataDir, zip } = openFolders();

    await expect(addPlugin(dataDir, zip("bad.zip", { ...PLUGIN, [entry]: "x" }), [])).rejects.toThrow(
      /outside/,
    );
    expect(readdirSync(root)).toEqual(["bad.zip"]);
  },
);

test("a symbolic link is refused, in a zip or in a folder", async () => {
  const { root, dataDir, folder, zip } = openFolders();
  const zipped = zip("bad.zip", { ...PLUGIN, link: [Buffer.from(".."), { os: 3, attrs: 0o120777 << 16 }] });
  const plain = folder("bad", PLUGIN);
  symlinkSync(root, join(plain, "link"));

  await expect(addPlugin(dataDir, zipped, [])).rejects.toThrow(/is a link/);
  await expect(addPlugin(dataDir, plain, [])).rejects.toThrow(/is a link/);
  expect(existsSync(dataDir)).toBe(false);
});

test("a small zip that unpacks to too much is refused", async () => {
  const { dataDir, zip } = openFolders();
  const path = zip("big.zip", { ...PLUGIN, zeros: [new Uint8Array(51 * 2 ** 20), { level: 1 }] });

  await expect(addPlugin(dataDir, path, [])).rejects.toThrow(/larger than 50 MB/);
  expect(existsSync(dataDir)).toBe(false);
});

test("what is no plugin is refused with the reason", async () => {
  const { root, dataDir, folder, zip } = openFolders();
  const notes = folder("notes", { "todo.txt": "Not a zip file, whatever its length." });

  await expect(addPlugin(dataDir, join(root, "gone"), [])).rejects.toThrow(/no such folder/);
  await expect(addPlugin(dataDir, join(notes, "todo.txt"), [])).rejects.toThrow(/readable zip/);
  await expect(addPlugin(dataDir, notes, [])).rejects.toThrow(/no file index\.js/);
  await expect(addPlugin(dataDir, zip("empty.zip", {}), [])).rejects.toThrow(/no file index\.js/);
});

test("names cannot reach outside the plugins folder", async () => {
  const { dataDir, folder } = openFolders();
  await addPlugin(
    dataDir,
    folder("src", { ...PLUGIN, "package.json": '{"name": "../up", "type": "module"}' }),
    [],
  );

  await expect(removePlugin(dataDir, "..")).rejects.toThrow('No plugin ".." is installed. Installed: up.');
});

test("an entry that understates its size is refused", async () => {
  const { dataDir, zip } = openFolders();
  const path = zip("mine.zip", { ...PLUGIN, zeros: new Uint8Array(100_000) });
  const bytes = readFileSync(path);
  bytes.writeUInt32LE(10, bytes.lastIndexOf("PK\x01\x02") + 24);
  writeFileSync(path, bytes);

  await expect(addPlugin(dataDir, path, [])).rejects.toThrow(/readable zip/);
});
