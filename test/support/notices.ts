import { toWall, wallToIso } from "../../src/time/wall.ts";

/** What the bot sent unasked, as it first arrived, such as "03-11 09:00 🔔 Reel due tomorrow". */
export function noticesOf(world, { zone = "Europe/Berlin", mark = /^(🔔|☀️)/u } = {}) {
  return world.telegram.events
    .filter(({ kind, text }) => kind === "sent" && mark.test(text))
    .map(({ at, text }) => `${wallToIso(toWall(at, zone)).slice(5, 16).replace("T", " ")} ${text}`);
}

export const noticeTimes = (...args) => noticesOf(...args).map((notice) => notice.slice(0, 11));

export async function openTask(person, words, ...presses) {
  await person.say(`/tasks ${words}`);
  for (const label of presses) await person.press(label);
}

export async function changeSetting(person, label, answer) {
  await person.say("/settings");
  if (label === "Morning") await person.press("Times of day");
  await person.press(label);
  await person.say(answer);
}

export async function disableMonitor(person, name) {
  await person.say("/rules");
  await person.press(new RegExp(`(\\d)\\. ${name}`).exec(person.last.text)[1]);
  await person.press("Disable");
}
