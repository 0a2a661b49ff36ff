import { expect, test } from "vitest";
import { bareItemsIn, entryKey, itemsIn, mergedEntry, readListWords } from "../../../src/language/index.ts";

test.each([
  ["oats and rice", ["oats", "rice"]],
  ["oats, rice, and some tea.", ["oats", "rice", "tea"]],
  ["bread and mac and cheese", ["bread", "mac and cheese"]],
  ["Ben & Jerry's & M&Ms", ["Ben & Jerry's", "M&Ms"]],
  ["tea, salt and pepper crisps, oats and rice", ["tea", "salt and pepper crisps", "oats", "rice"]],
  ["1,5 l milk, one and a half kg flour", ["1,5 l milk", "one and a half kg flour"]],
  ["milk (oat, not soy) and “Pride and Prejudice”", ["milk (oat, not soy)", "Pride and Prejudice"]],
  ["- 2 onions, chopped\n- 1.5 kg rice\n3. tea", ["2 onions, chopped", "1.5 kg rice", "tea"]],
  ["bread and butter pudding\n\neggs, ham", ["bread and butter pudding", "eggs", "ham"]],
  ["牛乳、卵", ["牛乳", "卵"]],
])("%j holds %j", (text, items) => expect(itemsIn(text)).toEqual(items));

test.each([
  ["Apples", "an apple", true],
  ["2 kg of potatoes", "potato", true],
  ["500g flour", "flour (2)", true],
  ["cookies x3", "a pack of cookies", true],
  ["berries", "two berry", true],
  ["milk", "oat milk", false],
  ["2% milk", "milk", false],
  ["4 mm screws", "6 mm screws", false],
  ["glass", "glasses", false],
  ["size 4 nappies", "size 5 nappies", false],
  ["item 1", "item 2", false],
])("%s and %s are one thing: %s", (one, other, isSame) =>
  expect(entryKey(one) === entryKey(other)).toBe(isSame),
);

test.each([
  ["2 apples", "apples", "2 apples"],
  ["apples", "6 apples", "6 apples"],
  ["2 apples", "3 more apples", "5 apples"],
  ["lemon", "another 2 lemons", "3 lemons"],
  ["500g flour", "1kg flour", "1kg flour"],
  ["Milk", "milk", "Milk"],
])("%s and then %s make %s", (old, added, merged) => expect(mergedEntry(old, added)).toBe(merged));

const MILK = ["milk"];

test.each([
  ["Can you please add milk to our shopping list?", "shopping", "list", { add: MILK }],
  ["put milk on the list", "", "list", { add: MILK }],
  ["stick milk on the Aldi list too", "Aldi", "list", { add: MILK }],
  ["put milk back on the shopping list", "shopping", "list", { add: MILK }],
  ["Shopping list: milk", "Shopping", "list", { add: MILK }],
  ["shopping list\nmilk", "shopping", "list", { add: MILK }],
  ["add to shopping list: milk", "shopping", "list", { add: MILK }],
  ["add to the shopping list milk", "shopping", "list", { add: MILK }],
  ["start a shopping list with milk", "shopping", "list", { add: MILK }],
  ["add milk to Bo's list", "Bo's", "list", { add: MILK }],
  ["add a trip to Rome to the things to try list", "things to try", "list", { add: ["a trip to Rome"] }],
  ["add go to the gym to my to do list", "todo", "todo", { add: ["go to the gym"] }],
  ["add milk to my list", "", "own", { add: MILK }],
  ["add milk to the checklist for the trip", "trip", "checklist", { add: MILK }],
  ["add a step to the trip: milk", "trip", "checklist", { add: MILK }],
  ["remove step 2 from the trip", "trip", "checklist", { remove: ["2"] }],
  ["cross milk off the shopping list", "shopping", "list", { tick: MILK }],
  ["mark milk as bought on the shopping list", "shopping", "list", { tick: MILK }],
  ["I've got milk", "", null, { tick: MILK }],
  ["mlik -> milk", "", null, { remove: ["mlik"], add: MILK }],
  ["add a -> b to the trip list", "trip", "list", { add: ["a -> b"] }],
  ["uncheck milk", "", null, { untick: MILK }],
  ["take milk off the list", "", "list", { remove: MILK }],
  ["delete milk from the shopping list", "shopping", "list", { remove: MILK }],
  ["we don't need milk anymore", "", null, { remove: MILK }],
  ["clear the ticked items from the shopping list", "shopping", "list", { clear: true }],
  ["clear ticked from groceries", "groceries", null, { clear: true }],
  ["is milk on the shopping list?", "shopping", "list", "show"],
  ["shopping list nuts, figs", "shopping", "list", { add: ["nuts", "figs"] }],
  ["clear the shopping list", "shopping", "list", { all: "remove" }],
  ["reset the packing list", "packing", "list", { all: "untick" }],
  ["tick everything on the list", "", "list", { all: "tick" }],
  ["rename the packing list to Rome trip", "packing", "list", { name: "Rome trip" }],
  ["delete my packing list", "packing", "list", "delete"],
  ["what’s left on the shopping list?", "shopping", "list", "show"],
  ["shopping list", "shopping", "list", "show"],
  ["make a packing list", "packing", "list", {}],
  ["create a list called gift ideas", "gift ideas", "list", {}],
  ["new list packing", "packing", "list", {}],
])("%j is about %j", (text, name, noun, deed) =>
  expect(readListWords(text)[0]).toMatchObject({ name, noun, deed }),
);

test.each([
  "add a task to clean up the mailing list",
  "add a reminder to check the guest list",
  "remind me at 5pm to add milk to the shopping list",
  "tomorrow 9am shopping list: milk",
  "call Bo about the guest list: urgent",
  "write to Dana on the budget",
  "put the bins out",
  "todo list:\ncall Bo\npay rent",
])("%j starts no list", (text) =>
  expect(readListWords(text).filter(({ mayBeNew, deed }) => mayBeNew && deed !== "show")).toEqual([]),
);

test.each([
  ["also eggs please", ["eggs"]],
  ["we're out of sun cream", ["sun cream"]],
  ["cake for Saturday", ["cake for Saturday"]],
  ["were out of rice", ["rice"]],
  ["no eggs", null],
  ["no sugar yoghurt", ["no sugar yoghurt"]],
  ["do we have eggs?", null],
  ["tomorrow 9am call Dana", null],
  ["spent 20 on groceries", null],
  ["note: the shop closes early", null],
  ["👍", null],
  ["great thanks", null],
  ["can you get wine?", ["wine"]],
])("the reply %j adds %j", (text, items) => expect(bareItemsIn(text)).toEqual(items));
