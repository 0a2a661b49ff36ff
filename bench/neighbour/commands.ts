import { commandMenu } from "../../bot/commands.ts";
import { titleOf } from "../seed/crowded-items.ts";
import { WORDS } from "../seed/notes.ts";

const sends = (text, answer) => (chat) => chat.say(text, answer);

const opensForm = (command) => async (chat) => {
  await chat.say(command);
  await chat.say("/cancel");
};

/** Any other command is sent bare, and must get an answer that is no refusal. */
const WITH_MORE = {
  remind: sends("/remind in 3 days to call the bank", /call the bank/i),
  task: sends("/task send the contract by Friday", /send the contract/i),
  done: sends(`/done ${titleOf(9)}`, new RegExp(titleOf(9))),
  list: sends("/list aisle 1", /page 1 of 25/),
  spent: sends("/spent 4.50 EUR at Shop 1", /4\.50/),
  rule: opensForm("/rule"),
  note: sends("/note the gate code is 4711 #work", /saved/i),
  search: sends(`/search ${WORDS.common}`, new RegExp(`\\n.*${WORDS.common}`)),
  subscribe: (chat) => chat.say(`/subscribe ${chat.sites.working.url}/new.xml`, /new\.xml/),
  new: opensForm("/new"),
  pause: sends("/pause for 3 days", /paused/i),
  timezone: sends("/timezone Paris", /Paris/),
};

/** Each command of the menu, but for those that are acts of their own, and /assign, which needs a group. */
export function commandActs(others) {
  return commandMenu()
    .filter(({ command }) => command !== "assign")
    .map(({ command }) => ({ name: `/${command}`, act: WITH_MORE[command] ?? sends(`/${command}`) }))
    .filter(({ name }) => !others.some((other) => other.name === name));
}
