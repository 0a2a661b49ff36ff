import { posix } from "node:path";
import { expect, test } from "vitest";
import { sourceFiles } from "../../scripts/source-files.ts";

const FEATURES = [
  "people",
  "agreements",
  "log",
  "reminders",
  "tasks",
  "lists",
  "money",
  "notes",
  "schedules",
  "feeds",
  "calendars",
  "podcasts",
  "briefing",
  "rules",
  "travel",
];

// Each may import only itself and those before it.
const ORDER = [
  ...["base", "time", "language", "db", "io", "engine"].map((layer) => `src/${layer}/`),
  ...FEATURES.map((feature) => `src/features/${feature}/`),
  "src/features/index.ts",
  "src/chat/",
  "src/plugin-api.ts",
  "src/admin/",
];

/** What each file imports from the project, types and `import()` included. */
const imports = new Map(
  sourceFiles().map(({ path, text, syntax: { module } }) => {
    const named = [
      ...module.staticImports.map(({ moduleRequest }) => moduleRequest.value),
      ...module.staticExports.flatMap(({ entries }) => entries.map((entry) => entry.moduleRequest?.value)),
      ...module.dynamicImports.map(({ moduleRequest: { start, end } }) => text.slice(start + 1, end - 1)),
    ];
    const own = named.filter((name) => name?.startsWith(".")).map((name) => posix.join(path, "..", name));

    return [path, [...new Set(own)]];
  }),
);

const placeOf = (path) => ORDER.findIndex((prefix) => path.startsWith(prefix));

const importsWhere = (isWrong) =>
  [...imports].flatMap(([from, all]) =>
    all.filter((to) => isWrong(from, to)).map((to) => `${from} -> ${to}`),
  );

test("every file of the core is in a layer", () => {
  const core = [...imports.keys()].filter((path) => path.startsWith("src/"));

  expect(core.length).toBeGreaterThan(ORDER.length);
  expect(core.filter((path) => placeOf(path) < 0)).toEqual([]);
});

test("a layer or a feature imports only those before it", () => {
  const isAbove = (from, to) => placeOf(to) < 0 || placeOf(to) > placeOf(from);

  expect(importsWhere((from, to) => placeOf(from) >= 0 && isAbove(from, to))).toEqual([]);
});

test("only language/index.ts reaches into a language's pack", () => {
  const isInPack = (path) => path.startsWith("src/language/en/");

  expect(
    importsWhere((from, to) => isInPack(to) && !isInPack(from) && from !== "src/language/index.ts"),
  ).toEqual([]);
});

test("no file imports itself, through however many others", () => {
  const cycles = [];
  const finished = new Set();

  function visit(path, trail) {
    if (finished.has(path)) return;
    if (trail.includes(path)) {
      cycles.push([...trail.slice(trail.indexOf(path)), path].join(" -> "));
      return;
    }

    for (const next of imports.get(path) ?? []) visit(next, [...trail, path]);
    finished.add(path);
  }
  for (const path of imports.keys()) visit(path, []);

  expect(cycles).toEqual([]);
});
