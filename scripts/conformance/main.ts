import { calendarSet } from "./calendars.ts";
import { dialogueSet } from "./dialogues.ts";
import { importSets } from "./imports.ts";
import { type Case, type CaseSet, loadSets, type Verdict } from "./sets.ts";
import { siteSets } from "./sites.ts";
import { webSets } from "./web.ts";

const directory = process.argv[2];
if (!directory) {
  console.error("Usage: npm run conformance -- DIR, where DIR holds cases/ and corpora/");
  process.exit(2);
}

const showsAsked = process.argv.includes("--asked");
let hasFailed = false;

const LOADERS = {
  phrases: loadSets,
  dialogues: dialogueSet,
  web: webSets,
  sites: siteSets,
  imports: importSets,
  calendars: calendarSet,
};

const only = process.argv.find((option) => option.startsWith("--only="))?.slice("--only=".length);
if (only !== undefined && !Object.hasOwn(LOADERS, only)) {
  console.error(`--only must be one of ${Object.keys(LOADERS).join(", ")}.`);
  process.exit(2);
}

const sets: CaseSet[] = [];

for (const [name, load] of Object.entries(LOADERS)) {
  if (only === undefined || only === name) sets.push(...[await load(directory)].flat());
}

for (const { name, target, cases } of sets) {
  const having = (verdict: Verdict): Case[] => cases.filter((item) => item.verdict === verdict);

  if (target === undefined) {
    const counts = (["set", "asked", "passed on"] as const).map(
      (verdict) => `${having(verdict).length} ${verdict}`,
    );
    console.log(`${name.padEnd(17)}${counts.join(", ")}, of ${cases.length}`);
    continue;
  }

  const [right, asked, wrong] = [having("right"), having("asked"), having("wrong")];
  const share = right.length / cases.length;
  const isMissed = !(share >= target);

  console.log(
    `${name.padEnd(17)}${right.length} right, ${asked.length} asked, ${wrong.length} wrong, of ${cases.length}` +
      ` (${(share * 100).toFixed(1)}%, target ${target * 100}%${isMissed ? ", MISSED" : ""})`,
  );

  for (const { verdict, text, expected, answer } of showsAsked ? [...wrong, ...asked] : wrong) {
    console.log(
      `  ${verdict}: ${JSON.stringify(text)}\n    expected ${expected}\n    got ${JSON.stringify(answer)}`,
    );
  }

  hasFailed ||= isMissed || wrong.length > 0;
}

process.exitCode = hasFailed ? 1 : 0;
