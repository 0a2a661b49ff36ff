import { toWall, wallToIso } from "../../src/time/wall.ts";

const isRing = ({ kind, text }) => kind === "sent" && /^(🌙 While I was away\n\n)?⏰/u.test(text);

/** Each ring as it first arrived, before any press redrew it. `at` is local, such as "03-10 12:20". */
export function ringsOf(world, person = world.ana, zone = "Europe/Berlin") {
  return world.telegram.events
    .filter((event) => isRing(event) && event.chatId === person.id)
    .map(({ at, text }) => ({ at: wallToIso(toWall(at, zone)).slice(5, 16).replace("T", " "), text }));
}

export const ringTimes = (...args) => ringsOf(...args).map(({ at }) => at);
export const ringTexts = (...args) => ringsOf(...args).map(({ text }) => text);

export const labelsOf = (message) => message.buttons.flat().map(({ text }) => text);

/** Keeps a button to press after its message has changed, as a second phone or a double tap does. */
export function keepButton(person, label, message = person.last) {
  const button = message.buttons.flat().find(({ text }) => text === label);
  if (!button) throw new Error(`No button ${label} to keep. There are: ${labelsOf(message).join(", ")}`);

  return () => person.pressData(button.callback_data, message);
}
