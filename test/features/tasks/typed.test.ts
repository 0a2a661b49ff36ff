import fc from "fast-check";
import { expect, test } from "vitest";
import { UserError } from "../../../src/base/errors.ts";
import { readTask } from "../../../src/features/tasks/typed.ts";
import { stepsIn, taskTextIn } from "../../../src/language/index.ts";
import { toWall, wallToIso } from "../../../src/time/wall.ts";
import { scopeWith } from "./scope.ts";

function when(reading) {
  if (reading?.kind !== "understood") return reading ? "asks" : undefined;
  if (reading.timing.kind !== "once") return "repeats";

  return wallToIso(toWall(reading.timing.at, "Europe/Berlin")).slice(5, 16).replace("T23:59", "");
}

function read(text) {
  const { input, deadline, followUp } = readTask(scopeWith(), text);

  return { ...input, due: when(deadline), followUp: when(followUp) };
}

test.each([
  ...["due Friday", "due Friday.", "due: Friday", "due:Friday", "(due Friday)", "- due Friday", "by Friday"]
    .concat(["Friday", "is due on Friday", "deadline Friday", "DUE FRI", "due by Friday", "due\u00a0Friday"])
    .concat(["due date: 12 March", "due 2027-03-12", "due in 2 days", "in 2 days"])
    .map((words) => [words, { due: "03-12" }]),
  ["due tomorrow 3pm", { due: "03-11T15:00" }],
  ["@3pm", { due: "03-10T15:00" }],
  ["due in 2 hours", { due: "03-10T14:00" }],
  ["due in 2 days at 3pm", { due: "03-12T15:00" }],
  ["due in a week", { due: "03-17" }],
  ["due EOD", { due: "03-10" }],
  ["due end of month", { due: "03-31" }],
  ["due every Friday", { due: "repeats" }],
  ["due on the 1st of every month", { due: "repeats" }],
  ...["Fridy", "31 February", "yesterday", "asap", "04/05", "next week"].map((words) => [
    `due ${words}`,
    { due: "asks" },
  ]),
  ...["@Big_Co", "@Big_Co.", "client: Big Co", "client:Big Co", "project: Big Co", "for client Big Co"].map(
    (words) => [words, { client: "Big Co" }],
  ),
  ["@acme.io", { client: "acme.io" }],
  ["@Müller", { client: "Müller" }],
  ["@3M", { client: "3M" }],
  ["for client GB by Friday", { client: "GB", due: "03-12" }],
  ["@GB #video tomorrow", { client: "GB", tags: ["video"], due: "03-11" }],
  ...[
    "~90m",
    "~1.5h",
    "~1,5h",
    "~1h30",
    "~1h 30m",
    "~ 90 min",
    "~90 minutes.",
    "(~1.5h)",
    "takes 1.5 hours",
  ].map((words) => [words, { estimateMinutes: 90 }]),
  ["~1h 30m tomorrow", { estimateMinutes: 90, due: "03-11" }],
  ["~ 2 hours by Friday", { estimateMinutes: 120, due: "03-12" }],
  ...["!high", "!HIGH", "!high!", "！high", "!urgent", "priority: high", "(high priority)"].map((words) => [
    words,
    { priority: "high" },
  ]),
  ["!low", { priority: "low" }],
  ["#video #Édit", { tags: ["video", "édit"] }],
  ["waiting on Dana follow up on Monday", { waitingFor: "Dana", followUp: "03-15T09:00" }],
  ["is waiting for Dana's OK, follow-up in 3 days", { waitingFor: "Dana's OK", followUp: "03-13T09:00" }],
  ["waiting for Dana by Friday", { waitingFor: "Dana", due: "03-12" }],
  ["waiting for approval by Dana", { waitingFor: "approval by Dana" }],
])("“Reel %s”", (words, fields) => {
  expect(read(`Reel ${words}`)).toEqual({ title: "Reel", ...fields });
});

test("fields come in any order, with or without commas", () => {
  const parts = ["due Friday", "@GB", "~2h", "!high", "#video", "waiting for Dana", "follow up Monday"];
  const order = fc.shuffledSubarray(parts, { minLength: parts.length });

  fc.assert(
    fc.property(order, fc.constantFrom(" ", ", ", "; ", "  ", " - "), (shuffled, gap) => {
      expect(read(["Cut the reel", ...shuffled].join(gap))).toEqual({
        title: "Cut the reel",
        due: "03-12",
        client: "GB",
        estimateMinutes: 120,
        priority: "high",
        tags: ["video"],
        waitingFor: "Dana",
        followUp: "03-15T09:00",
      });
    }),
    { seed: 6, numRuns: 150 },
  );
});

test("so do fields with no mark, as Todoist takes them", () => {
  const parts = fc.tuple(
    fc.constantFrom("due Friday", "friday", "{Friday}"),
    fc.constantFrom("p1", "P2", "urgent", "high priority", "!!!"),
    fc.constantFrom("6h", "6hrs", "360min"),
  );
  const order = parts.chain((some) => fc.shuffledSubarray([...some, "@orbit", "#print"], { minLength: 5 }));

  fc.assert(
    fc.property(order, fc.constantFrom(" ", ", "), (shuffled, gap) => {
      expect(read(["banner", ...shuffled].join(gap))).toEqual({
        title: "banner",
        due: "03-12",
        client: "orbit",
        estimateMinutes: 360,
        priority: "high",
        tags: ["print"],
      });
    }),
    { seed: 6, numRuns: 150 },
  );
});

test.each([
  ["banner due friday @orbit urgent", { client: "orbit", priority: "high", due: "03-12" }],
  ["banner @orbit 6h p1", { client: "orbit", priority: "high", estimateMinutes: 360 }],
  ["@orbit 6h banner", { client: "orbit", estimateMinutes: 360 }],
  ["p3 banner", { priority: "normal" }],
  ["urgent: banner", { priority: "high" }],
  ["banner @orbit low", { client: "orbit", priority: "low" }],
  ["banner tomorrow 3pm for 2 hours", { due: "03-11T15:00", estimateMinutes: 120 }],
  ["banner due friday 2d", { due: "03-12", estimateMinutes: 960 }],
  ["banner due friday 17h", { due: "03-12T17:00" }],
  ["banner in 1h 30m p1", { due: "03-10T13:30", priority: "high" }],
])("“%s” has the title “banner”", (text, fields) => {
  expect(read(text)).toEqual({ title: "banner", ...fields });
});

test.each([
  "Fix the P1 bug",
  "Read p1 of the brief",
  "Mark it as urgent",
  "Call urgent care",
  "Turn the heating low",
  "Buy cable 3m",
  "Watch Le Mans 24h",
  "Rent the van for 2 days",
  "Chase due invoices",
  "Check the amount due from ACME",
  "Extend the deadline for the reel",
  "Do due diligence",
  "Fix bug #123",
  "Fix init() and (maybe) exit()",
  "Ana <ana@example.com> & *co*",
  "Check https://a.example/x?due=1#top",
  "Copy ~/photos",
  "Buy ~5 m of cable",
  "Log ~2 hours of footage",
  "Buy 2 cables, 3 m",
  "Stop waiting for perfect light",
  "Send follow up email",
  "Review high priority bugs",
  "Write brief for project kickoff",
  "Write weekly report",
  "Write the Black Friday post",
  "Invoice for May",
  "Cut 30 second teaser",
  "Read the book by Dana",
  "Отправить счёт 🧾",
])("“%s” is all title, with or without a deadline after it", (title) => {
  expect(read(title)).toEqual({ title });
  expect(read(`${title} due Friday`)).toEqual({ title, due: "03-12" });
});

test.each([
  ["Edit the Friday show due tomorrow", { title: "Edit the Friday show", due: "03-11" }],
  ["Chase due invoices tomorrow", { title: "Chase due invoices", due: "03-11" }],
  ["Reel due Friday for GB", { title: "Reel for GB", due: "03-12" }],
  ["Make slides for Friday", { title: "Make slides", due: "03-12" }],
  ["due Friday Reel", { title: "Reel", due: "03-12" }],
  ["~2h @GB Reel", { title: "Reel", client: "GB", estimateMinutes: 120 }],
  ["Send the invoice to @GB", { title: "Send the invoice to GB", client: "GB" }],
  ["Email @dana about the reel @GB", { title: "Email @dana about the reel", client: "GB" }],
  ["Post about #launch plans", { title: "Post about launch plans", tags: ["launch"] }],
  ["Send follow up tomorrow", { title: "Send follow up", due: "03-11" }],
  ["Follow up with Dana tomorrow", { title: "Follow up with Dana", due: "03-11" }],
  ["Waiting for Dana to sign", { title: "Waiting for Dana to sign", waitingFor: "Dana" }],
  ["Write Monday meeting notes", { title: "Write Monday meeting notes", due: "asks" }],
])("“%s” keeps the words that its sentence needs", (text, expected) => {
  expect(read(text)).toEqual(expected);
});

test.each(["due Friday", "@GB ~2h !high", " \n "])("“%s” has no title", (text) => {
  expect(() => read(text)).toThrow("That task has no title");
});

test("steps lose their bullets, and nothing else", () => {
  const open = ["- edit", "-edit", "* edit", "• edit", "1. edit", "2) edit", "- [ ] edit", "  ☐ edit "];
  const ticked = ["[x] edit", "- [X] edit", "✅ edit", "✔️ edit", "☑️ edit"];
  const plain = ["1.5 kg of clay", "-6 dB on the music", "*co* logo", "2027 plan", "call @Dana tomorrow"];

  expect(stepsIn(open)).toEqual(open.map(() => ({ text: "edit", done: false })));
  expect(stepsIn(ticked)).toEqual(ticked.map(() => ({ text: "edit", done: true })));
  expect(stepsIn([...plain, "", "-"]).map(({ text }) => text)).toEqual(plain);
  expect(read("Reel\r\n\r\nedit\r\n").checklist).toEqual([{ text: "edit", done: false }]);
});

test.each([
  ["task: Reel", "Reel"],
  ["TODO: Reel", "Reel"],
  ["please add a new task to cut the reel", "cut the reel"],
  ["New task – Reel", "Reel"],
  ["task force meeting", null],
  ["add tasks to my list", null],
])("the cue in “%s”", (text, expected) => {
  expect(taskTextIn(text)).toBe(expected);
});

test("a message full of field words is read or refused in plain words", () => {
  for (const piece of [
    "a ",
    "a, ",
    "due ",
    "a follow up ",
    "a ~1",
    "#",
    "#a ",
    "@a ",
    "by ",
    "(",
    " -",
    "1",
  ]) {
    try {
      expect(read(piece.repeat(4096 / piece.length)).title).not.toBe("");
    } catch (error) {
      expect(error).toBeInstanceOf(UserError);
    }
  }
});
