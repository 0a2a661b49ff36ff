import { expect, test } from "vitest";
import { commandCore } from "../../cli/database.ts";
import { restoreBackup } from "../../src/admin/backups/restore.ts";
import { errorOf, failureOf } from "../../src/admin/workers/failures.ts";
import { answerSchema, decode, encode } from "../../src/admin/workers/protocol.ts";
import { wordingOf } from "../../src/base/errors.ts";
import { inLanguage, phrase, word } from "../../src/base/text/t.ts";
import { NotOffered } from "../../src/io/model/model.ts";
import { parseOffThread } from "../../src/io/parsing/pool.ts";
import { DEFAULT_DAY_PARTS } from "../../src/time/context.ts";
import { alarm, calendar, event } from "../io/parsing/imports/plan-files.ts";
import { scratch, settingsAt } from "../support/data.ts";
import { startWorld } from "../support/world.ts";
import { backUp } from "./backups/restoring.ts";

const GERMAN = {
  tag: "de",
  describeRepeat: () => "Immer wieder",
  messages: {
    "starts at {time}": "beginnt um {time}",
    "it has no start": "es hat keinen Anfang",
    "This is an old vCalendar 1.0 file. Export it again as iCalendar (.ics).": "Das Format ist zu alt.",
    "{failure} This happened on a worker.": "{failure} Das geschah auf einem Worker.",
    "Nobody but the owner is in.": "Nur die Besitzerin ist dabei.",
  },
};

const inGerman = (wording) => inLanguage(GERMAN, () => word(wording));

test("a parsing thread writes titles in the chat's language, and its reasons and errors stay phrases", async () => {
  const context = { now: Date.parse("2027-03-10T11:00Z"), zone: "UTC", dayParts: DEFAULT_DAY_PARTS };
  const read = (text) =>
    inLanguage(GERMAN, () => parseOffThread("library", { name: "a.ics", bytes: Buffer.from(text), context }));

  const { plans, leftOut } = await read(
    calendar(event("Arzt", "DTSTART:20270315T100000", alarm(":-PT1H")), event("Irgendwann")),
  );
  const error = await read("BEGIN:VCALENDAR\nVERSION:1.0\n").catch((thrown) => thrown);

  expect(plans[0].aside).toBe("beginnt um 10:00");
  expect(inGerman(leftOut[0].why)).toBe("es hat keinen Anfang");
  expect(error.message).toContain("old vCalendar");
  expect(inGerman(wordingOf(error))).toBe("Das Format ist zu alt.");
});

test("a worker's failure keeps its class and phrase, and loses the secrets of both machines", () => {
  const hiding = (secret) => (text) => text.replaceAll(secret, "***");
  const thrown = new NotOffered(
    phrase("{reason}.", { reason: phrase("{keys}", { keys: "sk-worker sk-bot" }) }),
  );

  const json = encode(failureOf(thrown, hiding("sk-worker")));
  const error = errorOf(decode(json, answerSchema), hiding("sk-bot"));

  expect(json).not.toContain("sk-worker");
  expect(error).toBeInstanceOf(NotOffered);
  expect(inGerman(wordingOf(error))).toBe("*** ***. Das geschah auf einem Worker.");
});

test("a worker's phrase that cannot be worded is not taken", () => {
  const answer = { kind: "failed", type: "WebError", wording: { code: "{host} is gone" } };

  expect(decode(encode(answer), answerSchema)).toBeUndefined();
});

test("a restore tells the chat in its own language, and the command line in English", async () => {
  const world = await startWorld({ languages: [GERMAN], env: { ALLOWED_USER_IDS: "101" } });
  await world.ana.say("/help");
  world.sql("update workspaces set preferences = json_set(preferences, '$.language', 'de') returning id");
  const [file, dataDir] = [await backUp(world), scratch()];
  await world.stop();

  const { toldOwner } = await restoreBackup(file, dataDir, world.clock.now(), (db) => ({
    ...commandCore(db, settingsAt(dataDir), world.clock),
    languages: [GERMAN],
  }));
  await world.start({ DATA_DIR: dataDir });
  await world.stop();

  expect(toldOwner).toContain("Nobody but the owner is in.");
  expect(world.ana.last.text).toContain("Nur die Besitzerin ist dabei.");
});
