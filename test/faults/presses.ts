import { readMessage } from "./checker/read.ts";

/** People who press Done, Snooze and Undo on some of what they get. Returns the function that ends new presses. */
export function startPressing({ telegram, people, log, stamp }, random) {
  const touched = new Set();
  const choosing = new Set();
  let stopped = false;

  function press(kind, tag, data, message) {
    if (kind) log.presses.push({ kind, tag, ...stamp() });

    // Later, so that the press does not run inside the bot's own call.
    setImmediate(() => people.find(({ id }) => id === message.chatId).pressData(data, message));
  }

  telegram.onEvent(({ kind, text, buttons, message }) => {
    if (kind !== "sent" && kind !== "edited") return;

    const dataOf = (label) => buttons.flat().find((button) => button.text === label)?.callback_data;
    if (kind === "edited") {
      if (dataOf("10 minutes") && choosing.delete(message)) press(null, null, dataOf("10 minutes"), message);
      return;
    }

    const [item] = readMessage({ text, buttons: buttons.flat() });
    const request = log.requests.find(({ tag }) => tag === item?.tag);
    if (stopped || request?.kind !== "once" || touched.has(item.tag)) return;

    const roll = random.fraction();
    if (item.type === "receipt" && roll < 0.05) {
      press("undo", item.tag, dataOf("Undo"), message);
    } else if (item.type === "ring" && roll < 0.12) {
      press("done", item.tag, dataOf("✓ Done") ?? dataOf("✓ 1"), message);
    } else if (item.type === "ring" && roll < 0.2) {
      choosing.add(message);
      press("snooze", item.tag, dataOf("💤 Snooze") ?? dataOf("💤 1"), message);
    } else {
      return;
    }

    touched.add(item.tag);
  });

  return () => {
    stopped = true;
  };
}
