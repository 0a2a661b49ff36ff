import { setTimeout as sleep } from "node:timers/promises";
import { tagFor } from "../tags.ts";

// So that a poll's list names every story, and no chat reaches the daily cap of 50 notices.
const MOST_UNFETCHED = 6;
const MOST_IN_A_CHAT = { entry: 45, task: 22, story: Infinity, listen: Infinity };

/** Feeds that gain entries, tasks that set off rules, and notes to listen to. Each is a subject with a tag. */
export function createFeatureWorkload({ readers, planners, listeners, telegram, site, log, stamp }, random) {
  const pressed = new Set();

  function subject(kind, person) {
    const tag = tagFor("sub", log.subjects.length);

    log.subjects.push({ tag, kind, chatId: person.id, ...stamp() });
    return tag;
  }

  function publish(kind, person) {
    const tag = subject(kind, person);

    site.publish(person.id, tag);
    return tag;
  }

  const hasRoom = (kind, { id }) =>
    site.unfetched(id) < MOST_UNFETCHED &&
    log.subjects.filter(({ chatId }) => chatId === id).length < MOST_IN_A_CHAT[kind];

  const mix = [
    ["entry", readers, (person) => publish("entry", person)],
    ["task", planners, (person) => person.say(`/task Job ${subject("task", person)}`)],
    ["story", listeners, (person) => publish("story", person)],
    ["listen", listeners, (person) => person.say(`/note Talk ${subject("listen", person)}`)],
  ].filter(([, people]) => people.length > 0);

  // A listener presses Listen on each note, and does what the card of a failed episode offers.
  telegram.onEvent(({ kind, chatId, buttons, message }) => {
    const person = listeners.find(({ id }) => id === chatId);
    const button = buttons.flat().find(({ text }) => ["🎧 Listen", "Retry", "▶️ Play"].includes(text));
    if (!person || !button || (kind !== "sent" && kind !== "edited")) return;

    const key = `${chatId} ${button.callback_data}`;
    if (button.text === "Retry") log.retries.push(message.text);
    else if (pressed.has(key)) return;

    pressed.add(key);
    setImmediate(() => person.pressData(button.callback_data, message));
  });

  return {
    async run(gap, isOver) {
      while (mix.length > 0 && !isOver()) {
        for (const [kind, people, act] of mix) {
          const person = random.pick(people);

          if (hasRoom(kind, person)) act(person);
          await sleep(gap);
          if (isOver()) return;
        }
      }
    },

    /** Two stories that appear together, and so become chapters of one episode. Returns their tags. */
    publishPair: () => [publish("story", listeners[0]), publish("story", listeners[0])],
    runPodcast: () => listeners[0].press("Run now"),
  };
}
