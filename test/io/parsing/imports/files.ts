import { zipSync } from "fflate";
import { word } from "../../../../src/base/text/t.ts";
import { readFile } from "../../../../src/io/parsing/imports/file.ts";
import { readLibraryFile } from "../../../../src/io/parsing/imports/index.ts";
import { DEFAULT_DAY_PARTS } from "../../../../src/time/context.ts";

export const POCKET_HEADER = "title,url,time_added,tags,status";

export const NOW = Date.parse("2027-03-10T11:00Z");

/** The library with its phrases as a chat would show them. */
function worded(library) {
  const remark = ({ what, why }) => ({ what: word(what), why: word(why) });

  return (
    library && {
      ...library,
      kind: word(library.kind),
      plans: library.plans.map((plan) => ({ ...plan, remarks: plan.remarks.map(word) })),
      leftOut: library.leftOut.map(remark),
      toCheck: library.toCheck.map(remark),
    }
  );
}

export function read(name, content, zone = "Europe/Berlin", now = NOW) {
  return worded(readFile(name, Buffer.from(content), { now, zone, dayParts: DEFAULT_DAY_PARTS }));
}

export function readZip(name, bytes) {
  const context = { now: NOW, zone: "Europe/Berlin", dayParts: DEFAULT_DAY_PARTS };

  return readLibraryFile({ name, bytes, context }).then(worded);
}

export function zipOf(files) {
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));
}
