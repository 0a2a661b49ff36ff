import { expect, test } from "vitest";
import { readReminderLines } from "../../../src/chat/requests/lines.ts";
import { readAssignees, readAssignings } from "../../../src/language/index.ts";
import { DEFAULT_DAY_PARTS } from "../../../src/time/context.ts";

const KNOWN = ["ana", "bo", "cy", "may", "bo berg", "@bo_k", "zoë 🌻"];
const group = { isGroup: true, knows: (name) => KNOWN.includes(name.toLowerCase()) };
const alone = { isGroup: false, knows: () => false };
const context = { now: Date.parse("2027-03-10T11:00Z"), zone: "Europe/Berlin", dayParts: DEFAULT_DAY_PARTS };

const named = (whom) =>
  whom ? [whom.people.map((who) => who.name ?? who.is).join("+"), whom.turns].filter(Boolean).join(" ") : "";

function read(typed, company) {
  const text = typed.replace("/remind ", "");
  const [line] = readReminderLines(text, { ...context, company }, text !== typed);

  return line ? `${named(line.whom)}|${line.reading.title}` : null;
}

test.each([
  ["/remind Bo at 2pm to fetch the parcel", "Bo|fetch the parcel"],
  ["/remind bo fetch the parcel at 2pm", "bo|fetch the parcel"],
  ["/remind Bo: parcel at 2pm", "Bo|parcel"],
  ["/remind @bo_k in 20 minutes to stir", "@bo_k|stir"],
  ["/remind @stranger at 2pm parcel", "@stranger|parcel"],
  ["/remind Dan at 2pm to fetch the parcel", "Dan|fetch the parcel"],
  ["/remind Bo Berg tomorrow about the vet", "Bo Berg|the vet"],
  ["/remind Zoë 🌻 at 2pm to rest", "Zoë 🌻|rest"],
  ["/remind me and Bo at 2pm to leave", "me+Bo|leave"],
  ["/remind me at 2pm to call, nag me every 10 minutes", "me|call"],
  ["/remind us at 6pm dinner", "everyone|dinner"],
  ["/remind May at 2pm to call", "May|call"],
  ["/remind May 3 pay rent", "|pay rent"],
  ["/remind Dentist at 2pm", "|Dentist"],
  ["/remind Ferry at 5pm to Dover", "|Ferry to Dover"],
  ["/remind Talk to the bank at 2pm", "|Talk to the bank"],
  ["/remind call Bo at 2pm", "|call Bo"],
  ["/remind Bo's birthday on 3 June", "|Bo's birthday"],
  ["/remind Bo arrives at 2pm", "|Bo arrives"],
  ["/remind at 2pm to remind Bo about it", "|remind Bo about it"],
  ["remind me to call Bo at 2pm", "me|call Bo"],
  ["remind me to remind Bo at 2pm", "me|remind Bo"],
  ["remind me, Dentist at 2pm", "me|Dentist"],
  ["wake me at 7am", "me|Wake up"],
  ["can you remind Ana, Bo and Cy tomorrow to pack", "Ana+Bo+Cy|pack"],
  ["tomorrow at 9am remind everyone to vote", "everyone|vote"],
  ["remind my wife at 2pm to call", "my wife|call"],
  ["remind dan at 2pm to call", "dan|call"],
  ["remind Bo to water the plants", "Bo|water the plants"],
  ["nag Bo every 10 minutes to call the bank at 2pm", "Bo|call the bank"],
  ["dentist on Friday at 3pm, remind Bo", "Bo|dentist"],
  ["remind tomorrow to call", "|call"],
  ["did you remind Bo to call at 2pm?", null],
  ["every Tuesday 7pm bins, Ana and Bo take turns", "Ana+Bo calendar|bins"],
  ["Bins every Tuesday 7pm Ana, Bo and Dan take turns", "Ana+Bo+Dan calendar|Bins"],
  ["/remind every Tuesday 7pm bins, Dan and Eve take turns", "Dan+Eve calendar|bins"],
  ["Ana and Bo take turns to cook every day at 6pm", "Ana+Bo calendar|cook"],
  ["every Sunday 10am hoover, Bo and I take turns when done", "Bo+me done|hoover"],
  ["every Sunday 10am hoover, alternate between Ana and Bo, starting with Bo", "Bo+Ana calendar|hoover"],
  ["remind Ana and Bo every Friday at 5pm to shop, taking turns on completion", "Ana+Bo done|shop"],
  ["Ana and Bo take turns to cook every day at 6pm, when done", "Ana+Bo done|cook"],
  ["every day at 8pm dishes, we take turns", "everyone calendar|dishes"],
  ["remind me every Sunday at 10am to rotate the tyres", "me|rotate the tyres"],
  ["/remind bins every thu 8pm, ana bo and cy take turns", "ana+bo+cy calendar|bins"],
  ["/remind dishes every day 7pm ana bo cy take turns", "ana+bo+cy calendar|dishes"],
  ["/remind dishes every day 7pm rotate between ana bo cy", "ana+bo+cy calendar|dishes"],
  ["/remind every day 4pm pick up cy ana and bo take turns", "ana+bo calendar|pick up cy"],
  ["/remind bo n cy thursday 5pm homework", "bo+cy|homework"],
  ["/remind ana bo called at 5pm", "ana|bo called"],
  ["Ana and Bo take turns", null],
])("in a group: %s", (typed, expected) => expect(read(typed, group)).toBe(expected));

test.each([
  ["remind Bo at 2pm to fetch the parcel", "Bo|fetch the parcel"],
  ["/remind Invoice at 2pm to send", "|Invoice to send"],
  ["tomorrow at 9am nag Bo about it", "|nag Bo about it"],
  ["every Tuesday 7pm bins, Ana and Bo take turns", "|bins, Ana and Bo take turns"],
])("in a private chat: %s", (typed, expected) => expect(read(typed, alone)).toBe(expected));

test.each([
  ["Bo: fix the tap\nbuy a washer", "Bo|fix the tap\nbuy a washer"],
  ["Bo to fix the tap by Friday", "Bo|fix the tap by Friday"],
  ["@bo_k fix the tap", "@bo_k|fix the tap"],
  ["fix the tap @bo_k", "@bo_k|fix the tap"],
  ["fix the tap, for Ana and Bo", "Ana+Bo|fix the tap"],
  ["fix the tap assign to Dan", "Dan|fix the tap"],
  ["mow every Saturday, Ana and Bo take turns", "Ana+Bo calendar|mow every Saturday"],
  ["bo book hotel by thursday", "bo|book hotel by thursday"],
  ["bo birthday present", "|bo birthday present"],
  ["buy a present for Bo", "|buy a present for Bo"],
  ["send it to @bo_k", "|send it to @bo_k"],
  ["Export the reel @GB", "|Export the reel @GB"],
])("a task: %s", (typed, expected) => {
  const { text, whom } = readAssignees(typed, group, () => false);

  expect(`${named(whom)}|${text}`).toBe(expected);
});

test.each([
  ["ill do it", "cover me|"],
  ["my turn", "cover me|"],
  ["cant, ana can u do it", "cover ana|"],
  ["not me today, bo's turn", "cover bo|"],
  ["its bos turn for the dishes", "cover bo|the dishes"],
  ["can bo do it pls", "cover bo|"],
  ["over to bo", "cover bo|"],
  ["/assign dentist bo", "set bo|dentist"],
  ["no more turns", "share |"],
  ["bo's turn?", undefined],
  ["whos turn for dishes", undefined],
  ["can you do it", undefined],
])("handing over: %s", (typed, expected) => {
  const text = typed.replace("/assign ", "");
  const [way] = readAssignings(text, group, text !== typed);

  expect(way && `${way.edit.how} ${named(way.edit)}|${way.words}`).toBe(expected);
});
