import { expect, test } from "vitest";
import { readCharge } from "../../../src/language/en/phrases/charge.ts";
import { readPastDay } from "../../../src/language/index.ts";

const pieces = (phrase) =>
  phrase && [phrase.digits, phrase.currencies[0], phrase.merchant, phrase.day].filter(Boolean).join(" | ");

test.each([
  ["Spent 15.99 on Netflix", "15.99 | Netflix"],
  ["paid €15,99 for Netflix yesterday", "15,99 | EUR | Netflix | yesterday"],
  ["spent $1,200 at IKEA on 3 March", "1,200 | USD | IKEA | on 3 March"],
  ["I just paid 15,99 € for Netflix.", "15,99 | EUR | Netflix"],
  ["I’ve spent 1 200,50 sek at Ikea", "1 200,50 | SEK | Ikea"],
  ["Yesterday I spent CHF 20 on lunch at Joe's", "20 | CHF | lunch at Joe's | Yesterday"],
  ["spent 20 yesterday on lunch", "20 | lunch | yesterday"],
  ["spent 20 euros on lunch today at 1pm", "20 | EUR | lunch | today"],
  ["spent $20 CAD on parking", "20 | CAD | parking"],
  ["spent Rs. 500 on chai", "500 | INR | chai"],
  ["spent Rs.500 on chai", "500 | INR | chai"],
  ["spent 12 on lunch Friday", "12 | lunch | Friday"],
  ["spent 1.2k on laptop", "1200 | laptop"],
  ["spent €2K on a 4k monitor", "2000 | EUR | a 4k monitor"],
  ["bought a mic for $120", "120 | USD | mic"],
  ["I bought tickets for 2 for €30 yesterday", "30 | EUR | tickets for 2 | yesterday"],
  ["$8 parking", "8 | USD | parking"],
  ["spent 9.99 on spotify monthly", "9.99 | spotify"],
  ["spent 20 on monthly pass", "20 | monthly pass"],
  ["paid 5 for Publishers Weekly", "5 | Publishers Weekly"],
  ["spent 20 on 5th Avenue", "20 | 5th Avenue"],
  ["spent 20 on gym 24/7", "20 | gym 24/7"],
  ["spent 5 on pen", "5 | pen"],
  ["paid Netflix 15.99", "15.99 | Netflix"],
  ["paid Dana €20 for lunch", "20 | EUR | Dana for lunch"],
  ["paid 15.99 Netflix", "15.99 | Netflix"],
  ["paid 7 for Microsoft 365", "7 | Microsoft 365"],
  ["spent 4 at 7-Eleven", "4 | 7-Eleven"],
  ["spent 30 at Ruby Tuesday", "30 | Ruby Tuesday"],
  ["paid 9.99 for USA Today", "9.99 | USA Today"],
  ["spent ￥１２００ on ramen", "1200 | JPY | ramen"],
])("“%s” is %s", (text, expected) => {
  expect(pieces(readCharge(text, false))).toBe(expected);
});

test.each([
  ["15.99 Netflix", "15.99 | Netflix"],
  ["Netflix 15.99 usd", "15.99 | USD | Netflix"],
  ["5 pen", "5 | pen"],
  ["12 lunch 2 days ago", "12 | lunch | 2 days ago"],
  ["Microsoft 365 7.00", "7.00 | Microsoft 365"],
  ["1Password 2.99", "2.99 | 1Password"],
])("“/spent %s” is %s", (text, expected) => {
  expect(pieces(readCharge(text, true))).toBe(expected);
});

test.each([
  "paid the rent",
  "bought tickets for 2",
  "$50 is too much",
  "$900 rent Friday",
  "spent 7 on taxi 28-12",
  "spent 7 on taxi yesterday to the airport",
  "spent 2 hours on the reel",
  "spent 1.25 hours on the reel",
  "spent 2h on the reel",
  "spent 20% on rent",
  "spent $2 million on a house",
  "paid invoice 1042",
  "paid the rent on 3 March",
  "paid the rent at 10.30",
  "spent 15.99 on Netflix?",
  "spent -5 on lunch",
  "spent 5 on coffee and 12 on lunch",
  "spent 5 on coffee\nspent 12 on lunch",
  "spent 20 on lunch last week",
  "spent 20 on lunch in March",
  "paid 20 for parking, remind me to move the car",
  "Dana paid 20 for lunch",
  "15.99 Netflix",
])("“%s” is not one charge", (text) => {
  expect(readCharge(text, false)).toBeNull();
});

test.each(["call Dana at 5", "in 20 minutes stir", "tomorrow 9 call Dana", "15.99", "5 EUR", "Netflix"])(
  "“%s” is no charge even after /spent",
  (text) => {
    expect(readCharge(text, true)).toBeNull();
  },
);

test("hashtags become tags, wherever they stand", () => {
  expect(readCharge("spent 9 on #Work lunch yesterday #gb", false)).toMatchObject({
    merchant: "lunch",
    day: "yesterday",
    tags: ["work", "gb"],
  });
});

const WEDNESDAY = { now: Date.parse("2027-03-10T12:00Z"), zone: "Europe/Berlin", dayParts: {} };
const dayOf = (words, context = WEDNESDAY) =>
  readPastDay(readCharge(`spent 5 on tea ${words}`, false).day, context);

test.each([
  ["last night", "2027-03-09"],
  ["the day before yesterday", "2027-03-08"],
  ["two weeks ago", "2027-02-24"],
  ["a month ago", "2027-02-10"],
  ["on Friday", "2027-03-05"],
  ["on Wednesday", "2027-03-10"],
  ["last Wednesday", "2027-03-03"],
  ["on the 3rd of March", "2027-03-03"],
  ["Dec 24", "2026-12-24"],
  ["on March 15, 2026", "2026-03-15"],
  ["on the 31st", "2027-01-31"],
  ["2027-01-02", "2027-01-02"],
  ...["yesturday", "yday", "yesterdy", "tue", "9th", "the 9th", "9mar"].map((words) => [words, "2027-03-09"]),
  ["12/30", "2026-12-30"],
  ["28/12", "2026-12-28"],
  ["28th", "2027-02-28"],
  ["on 25/2", "2027-02-25"],
  ["on 2/25/27", "2027-02-25"],
])("“%s” is %s", (words, date) => {
  expect(dayOf(words)).toBe(Date.parse(date));
});

test("a date that reads both ways needs the chat's order", () => {
  expect(dayOf("on 01/02")).toBeNull();
  expect(dayOf("on 01/02", { ...WEDNESDAY, dateOrder: "monthFirst" })).toBe(Date.parse("2027-01-02"));
});

test.each([
  ["on 15 March", "still ahead"],
  ["on 30 February", "no such day"],
  ["on the 32nd", "no such day"],
])("“%s” is refused", (words, reason) => {
  expect(() => dayOf(words)).toThrow(reason);
});
