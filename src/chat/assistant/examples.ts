// A small model learns more from a few worked turns than from any description. Some servers hold a call to the
// order of its schema's fields, so the examples keep that order.
import type { ChatMessage } from "../../io/model/model.ts";
import type { Group } from "./groups.ts";

interface Example {
  said: string;
  calls: [tool: string, args: object][];
  result?: string;
  answer?: string;
}

const example = (said: string, ...calls: Example["calls"]): Example => ({ said, calls });

const GENERAL: Example[] = [
  example("Jeden Sonntag um 16:30 muss der Müll raus", [
    "add_reminder",
    { title: "Müll raus", when: "every Sunday at 16:30" },
  ]),
  example(
    "I must send Acme the logo by May 3, a 2 hour job. И напомни завтра в 8 вечера полить цветы",
    ["add_task", { title: "Send the logo", when: "May 3", client: "Acme", estimateMinutes: 120 }],
    ["add_reminder", { title: "полить цветы", when: "tomorrow at 8pm" }],
  ),
  example("note that Bo has the spare key", [
    "manage_note",
    { action: "save", text: "Bo has the spare key" },
  ]),
  {
    ...example("what's the wifi code?", ["manage_note", { action: "search", query: "wifi" }]),
    result: "Wifi: 4471",
    answer: "It is 4471.",
  },
  example(
    "the gas is sorted, and they put tennis off to Thursday",
    ["change_item", { action: "finish", items: ["Pay gas"] }],
    ["change_item", { action: "move", items: ["Tennis"], when: "Thursday" }],
  ),
  example("¿Qué tengo el sábado?", ["show_agenda", { when: "Saturday" }]),
  example("10分後に薬を飲むのを教えて", ["add_reminder", { title: "薬を飲む", when: "in 10 minutes" }]),
  example("Bo needs his inhaler each night at 9pm, and I tend to slip", [
    "add_reminder",
    { title: "Bo's inhaler", when: "each night at 9pm" },
  ]),
];

const OF_GROUP: Record<Group, Example[]> = {
  calendars: [],
  people: [
    example(
      "Bo soll morgen um 14 Uhr das Paket holen",
      ["add_reminder", { title: "Paket holen", when: "tomorrow at 14:00" }],
      ["manage_people", { action: "assign", item: "Paket holen", people: ["Bo"] }],
    ),
  ],
  schedules: [
    example("Chaque lundi à 20h, montre-moi 3 notes oubliées", [
      "manage_schedule",
      { jobType: "resurface", when: "every Monday at 20:00", config: { mode: "forgotten", limit: 3 } },
    ]),
    example("A calm recap of my garden notes from the last 2 days, daily at 6pm", [
      "manage_schedule",
      {
        jobType: "digest",
        when: "daily at 6pm",
        config: { prompt: "calm", lookbackDays: 2, categories: ["garden"] },
      },
    ]),
    example("the best two Hacker News stories on space, Fridays at 5pm", [
      "manage_schedule",
      {
        jobType: "hacker_news",
        when: "Fridays at 5pm",
        config: { feed: "best", maxItemsPerRun: 2, interest: "space" },
      },
    ]),
    example("make it funny", ["manage_schedule", { id: 7, config: { prompt: "funny" } }]),
  ],
  details: [example("the logo has to wait for Bo", ["manage_task", { id: 4, waitingFor: "Bo" }])],
  feeds: [
    example("Follow a.org, but no ads", [
      "manage_feed",
      { action: "subscribe", url: "a.org", exclude: ["ads"] },
    ]),
    example("Check my feeds on Fridays at 6pm", [
      "manage_schedule",
      { jobType: "rss_poll", when: "every Friday at 6pm" },
    ]),
  ],
  rules: [
    example("Any note with the word Acme gets the tag work", [
      "manage_rule",
      { trigger: "note.created", condition: { words: "Acme" }, action: { type: "add_tags", tags: ["work"] } },
    ]),
    example("Avvisami di ogni spesa oltre 50", [
      "manage_rule",
      { trigger: "transaction.created", condition: { amount: { gt: 50 } }, action: { type: "notify" } },
    ]),
    example("New urgent tasks always get the steps plan, do, check", [
      "manage_rule",
      {
        trigger: "task.created",
        condition: { priority: "high" },
        action: { type: "add_checklist", items: ["plan", "do", "check"] },
      },
    ]),
    example("For every task, warn me a week before it is due", [
      "manage_rule",
      { trigger: "task.due_approaching", condition: { days_before: 7 }, action: { type: "notify" } },
    ]),
  ],
  money: [example("Lidl, 8,50 €", ["manage_money", { amount: "8.50", currency: "EUR", merchant: "Lidl" }])],
  lists: [
    example("Il nous faut du riz et 2 citrons", [
      "manage_list",
      { action: "add", list: "courses", items: ["riz", "2 citrons"] },
    ]),
  ],
};

/** A group's tools take the room of most of the general examples. */
export function examplesFor(groups: Group[], done: string): ChatMessage[] {
  const own = groups.flatMap((group) => OF_GROUP[group]);
  const examples = own.length > 0 ? [...GENERAL.slice(0, 1), ...own] : GENERAL;

  return examples.flatMap(({ said, calls, result = "done", answer = done }, turn): ChatMessage[] => {
    const made = calls.map(([name, args], at) => ({
      id: `example${turn}${at}`,
      type: "function" as const,
      function: { name, arguments: JSON.stringify(args) },
    }));

    return [
      { role: "user", content: said },
      { role: "assistant", content: null, tool_calls: made },
      ...made.map(
        ({ id }): ChatMessage => ({ role: "tool", tool_call_id: id, content: JSON.stringify(result) }),
      ),
      { role: "assistant", content: answer },
    ];
  });
}
