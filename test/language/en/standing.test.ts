import { expect, test } from "vitest";
import {
  asksForReview,
  describeTiming,
  readRewordings,
  readStandingRequest,
  runNowIn,
} from "../../../src/language/index.ts";
import { DEFAULT_DAY_PARTS } from "../../../src/time/context.ts";

const context = { now: Date.parse("2027-03-10T11:00Z"), zone: "Europe/Berlin", dayParts: DEFAULT_DAY_PARTS };
const URL = "https://rail.example/status?day=monday";

function read(typed) {
  const request = readStandingRequest(typed.replace("URL", URL), context);
  if (!request) return null;

  const { reading, question, review } = request;
  const when = reading.kind === "understood" ? describeTiming(reading.timing, context) : reading.kind;

  return [when, question.prompt, question.onlyIf, review].filter(Boolean).join(" | ").replace(URL, "URL");
}

test.each([
  [
    "Every Friday at 5pm review my week: what got done and what slipped, by client.",
    "Every Friday at 17:00 | Review my week: what got done and what slipped, by client | covered",
  ],
  [
    "Each morning read URL, and tell me only if my train line is affected.",
    "Every day at 09:00 | Read URL | my train line is affected",
  ],
  [
    "sunday nights at 8 have a look at my spending and tell me if i blew more than 100 that week",
    "Every Sunday at 20:00 | Have a look at my spending | i blew more than 100 that week",
  ],
  [
    "every friday at 5pm can u add up my charges n tell me if they top 200",
    "Every Friday at 17:00 | Add up my charges | they top 200",
  ],
  ["review my week every sunday evening", "Every Sunday at 19:00 | Review my week | covered"],
  [
    "review my week every friday at 5pm and suggest what to drop",
    "Every Friday at 17:00 | Review my week and suggest what to drop | beyond",
  ],
  ["weekly review every Friday at 5pm", "Every Friday at 17:00 | Weekly review | plain"],
  ["fridays 4pm weekly review", "Every Friday at 16:00 | Weekly review | plain"],
  [
    "send me a weekly review on fridays at 6pm pls",
    "Every Friday at 18:00 | Send me a weekly review | plain",
  ],
  [
    "can you check URL every weekday at 7am and let me know if the 7:42 is cancelled",
    "Every weekday at 07:00 | Check URL | the 7:42 is cancelled",
  ],
  [
    "every day check URL at 6:30am and only tell me when there is a strike tomorrow",
    "Every day at 06:30 | Check URL | there is a strike tomorrow",
  ],
  [
    "every day at 7am read rail.example/status and tell me if the S3 is late, except weekends",
    "Every weekday at 07:00 | Read https://rail.example/status | the S3 is late",
  ],
  [
    "tell me every evening if it will freeze tonight",
    "Every day at 19:00 | Tell me if it will freeze tonight | it will freeze tonight",
  ],
  [
    "tell me if the pool is closed every saturday at 8am",
    "Every Saturday at 08:00 | Tell me if the pool is closed | the pool is closed",
  ],
  [
    "every sunday at 6pm tell me how much I spent this week",
    "Every Sunday at 18:00 | Tell me how much I spent this week",
  ],
  [
    "every monday 8am tell me whether the ferry runs",
    "Every Monday at 08:00 | Tell me whether the ferry runs",
  ],
  [
    "summarise URL every day at 6pm and tell me if it names us",
    "Every day at 18:00 | Summarise URL and tell me if it names us",
  ],
  [
    "daily at 8am read URL, tell me only if school is closed. Keep it short",
    "Every day at 08:00 | Read URL. Keep it short | school is closed",
  ],
  [
    "standing question: every monday at 9am which client is the most behind?",
    "Every Monday at 09:00 | Which client is the most behind",
  ],
  ["every day at 7 read URL and tell me if the S3 is late", "question | Read URL | the S3 is late"],
  [
    "every day tell me if the S3 is late at 7am",
    "unclear | Tell me if the S3 is late at 7am | the S3 is late at 7am",
  ],
  [
    "every morning tell me if the S3 is late except on sundays",
    "unclear | Tell me if the S3 is late except on sundays | the S3 is late except on sundays",
  ],
  ["every friday remind me to review my week", null],
  ["every friday at 4pm do my weekly review", null],
  ["every friday at 4pm weekly review with Dana", null],
  ["every friday at 4pm review my week with Dana", null],
  ["every friday at 4pm review the budget", null],
  ["friday 5pm review my week", null],
  ["every morning read URL", null],
  ["every day at 8pm tell me to take my pill", null],
  ["every day at 8pm check the locks and tell Bo", null],
  ["every morning tell me what I have today", null],
  ["each night at 9pm show me what I saved on this date", null],
  ["every day at 8am tell me what's trending on GitHub", null],
  ["tell me if the ferry runs on sundays", null],
  ["every morning read URL and send me a podcast of it", null],
])("%s", (typed, expected) => expect(read(typed)).toBe(expected));

test.each([
  ["review my week", true],
  ["Weekly review please", true],
  ["how did my week go?", true],
  ["review my week: what got done and what slipped, by client", true],
  ["review my week on Friday", false],
  ["review my week and plan the next", false],
])("the review now: %s", (typed, expected) => expect(asksForReview(typed)).toBe(expected));

test.each([
  ["run the train question now", "the train question"],
  ["run the digest", "the digest"],
  ["ask it again", ""],
  ["run now", ""],
  ["check the oven", undefined],
  ["run it weekly", undefined],
])("running now: %s", (typed, expected) => expect(runNowIn(typed)).toBe(expected));

test.each([
  ["only tell me if the S3 is cancelled", "", { onlyIf: "the S3 is cancelled" }],
  ["for the train question, always tell me", "the train question", { onlyIf: null }],
  ["change the train question to only tell me if it snows", "the train question", { onlyIf: "it snows" }],
  ["change it to: what is new at https://a.example", "", { prompt: "What is new at https://a.example" }],
  ["make the review also list what I spent", "the review", { more: "List what I spent" }],
  ["change the review to ask at 7am", undefined, undefined],
  ["change the review to Monday", undefined, undefined],
  ["also tell me to buy milk", undefined, undefined],
])("rewording: %s", (typed, name, change) =>
  expect(readRewordings(typed)[0]).toEqual(change && { name, change }),
);
