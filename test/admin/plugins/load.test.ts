import { expect, test } from "vitest";
import { loadInstalledPlugins, loadPlugin } from "../../../src/admin/plugins/load.ts";
import { word } from "../../../src/base/text/t.ts";
import * as api from "../../../src/plugin-api.ts";
import { jobModule, openFolders } from "./folders.ts";

test("a data folder with no plugins loads none", async () => {
  const { dataDir } = openFolders();

  expect(await loadInstalledPlugins(dataDir, [])).toEqual({ jobTypes: [], sources: [], broken: [] });
});

test("a plugin gets the whole API, and may provide several things from its main file", async () => {
  const { dataDir, folder } = openFolders();
  folder("data/plugins/both", {
    "package.json": JSON.stringify({ name: "both", type: "module", main: "lib/main.js" }),
    "lib/main.js": `export default (api) => [
      { type: "keys", title: "Keys", description: "Lists.", config: api.z.object({}), run: () => Object.keys(api) },
      api.defineSource({ type: "gopher", title: "Gopher", description: "Reads.", read: async () => ({}) }),
    ];`,
  });
  folder("data/plugins", { "README.txt": "Not a plugin", ".scratch-1/index.js": "half written" });

  const { jobTypes, sources, broken } = await loadInstalledPlugins(dataDir, []);

  expect(broken).toEqual([]);
  expect(sources).toMatchObject([{ type: "gopher" }]);
  expect(jobTypes).toMatchObject([{ type: "keys", words: [] }]);
  expect(jobTypes[0].run()).toEqual(Object.keys(api));
});

test.each([
  ["has a syntax error", "export default (", /SyntaxError/],
  ["imports what is missing", 'import "not-installed";', /not-installed/],
  ["throws on import", 'throw new Error("No key");', /No key/],
  ["exits on import", "process.exit(1);", /did not finish/],
  ["waits for ever on import", "await new Promise(() => {});", /did not finish/],
  ["throws when called", 'export default () => { throw new Error("No key"); };', /No key/],
  ["exports no function", "export default {};", /must be a function/],
  ["returns nothing", "export default () => {};", /must return/],
  ["returns an empty list", "export default () => [];", /empty list/],
  ["has a badly spelled type", jobModule("My-Type"), /type: must be/],
  ["cannot run", jobModule("mine", "run: 1"), /run: must be a function/],
  ["has a config that is no schema", jobModule("mine", "config: {}"), /z\.object/],
  ["has a config with no JSON Schema", jobModule("mine", "config: z.object({ at: z.date() })"), /form/],
  ["takes a built-in type", jobModule("digest"), /"digest" is already in use/],
  ["takes an earlier plugin's type", jobModule("good"), /"good" is already in use/],
])("a plugin that %s is broken, and the others load", async (_, source, reason) => {
  const { dataDir, folder } = openFolders();
  folder("data/plugins", { "a/index.js": jobModule("good"), "b/index.js": source });

  expect(await loadInstalledPlugins(dataDir, ["digest"])).toMatchObject({
    jobTypes: [{ type: "good" }],
    broken: [{ name: "b", reason: expect.toSatisfy((wording) => new RegExp(reason).test(word(wording))) }],
  });
});

test.each([
  ["{", /package\.json/],
  ['{"main": "gone.js"}', /no file gone\.js/],
  ['{"main": "../other.js"}', /not inside its folder/],
])("the package.json %s is a reason", async (manifest, reason) => {
  const { folder } = openFolders();

  await expect(loadPlugin(folder("plugin", { "package.json": manifest }), [])).rejects.toThrow(reason);
});

test.each([
  "for (;;);",
  "export default () => { for (;;); };",
  "export default () => new Promise(() => {});",
])("loading gives up on: %s", async (source) => {
  const { folder } = openFolders();

  await expect(loadPlugin(folder("stuck", { "index.js": source }), [], 500)).rejects.toThrow(
    /did not finish/,
  );
});

test("a plugins folder that cannot be read is reported, not thrown", async () => {
  const { dataDir, folder } = openFolders();
  folder("data", { plugins: "a file" });

  expect((await loadInstalledPlugins(dataDir, [])).broken).toHaveLength(1);
});
