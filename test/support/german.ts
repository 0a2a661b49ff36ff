/** A few messages are enough to tell which language a text was worded in. */
export const GERMAN = {
  tag: "de",
  messages: {
    "Only in some cases?": "Nur manchmal?",
    priority: "Priorität",
    high: "hoch",
    "{field} is {value}": "{field} ist {value}",
    "If: {condition}": "Wenn: {condition}",
    "New task": "Neue Aufgabe",
    "notify me": "benachrichtige mich",
    "add {tags}": "{tags} hinzufügen",
    "Deadline reminders": "Fristen",
    "{field} is one of: {choices}.": "{field} ist eines von: {choices}.",
    "Sign in": "Anmelden",
    "Edit {name}": "<{name}> bearbeiten",
    "Say when it should run.": "Wann soll es laufen?",
    "There is no page at this address.": "Diese Seite gibt es nicht.",
    "That request came from another site, so nothing was changed.": "Das kam von einer fremden Seite.",
    "That did not work": "Das ging nicht",
  },
};

export function speak(world, tag) {
  world.core.db.$client
    .prepare("update workspaces set preferences = json_set(preferences, '$.language', ?)")
    .run(tag);
}
