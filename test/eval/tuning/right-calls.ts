// What a careful model calls, by some words of the request. Model-labelled.
import { change, job, remind } from "../calls.ts";

const RIGHT_CALLS = {
  "Create a daily": [
    job("digest", "daily at 8am", {
      lookbackDays: 3,
      categories: ["business", "music"],
      prompt: "Professional tone",
    }),
  ],
  cheerful: [job("digest", "Sunday evenings at 6", { prompt: "Cheerful", lookbackDays: 7 })],
  "On workdays": [job("digest", "on workdays at 7:30am", { categories: ["work"] })],
  "past 30": [job("digest", "first Monday of each month at 10am", { lookbackDays: 30 })],
  "five random": [job("resurface", "each Saturday at 11am", { mode: "random", limit: 5 })],
  "Each night": [job("resurface", "each night at 9pm", { mode: "on_this_day" })],
  Tokyo: [
    ["manage_schedule", { jobType: "digest", when: "daily at 9am", config: {}, timezone: "Asia/Tokyo" }],
  ],
  Werktag: [job("digest", "every weekday at 7am")],
  resumen: [job("digest", "every Friday at 17:00", { lookbackDays: 7 })],
  毎朝: [job("resurface", "every day at 8am", { mode: "forgotten", limit: 2 })],
  "short, dry": [job("digest", "every day at 8am", { prompt: "Short and dry" })],
  friendly: [job("digest", "every day at 8am", { prompt: "Friendly" })],
  "an den Zahn": [remind("Zahnarzt", "tomorrow at 15:00")],
  ropa: [remind("Sacar la ropa", "in 45 minutes")],
  loyer: [remind("Payer le loyer", "on the 1st of every month at 09:00")],
  маме: [remind("Позвонить маме", "Friday at 18:30")],
  机场: [remind("去机场", "the day after tomorrow at 7am")],
  remédio: [remind("Tomar o remédio", "every day at 08:00 and 20:00", { urgentWords: "é muito importante" })],
  दूध: [remind("दूध लाना", "tomorrow at 5pm")],
  بالبنك: [remind("الاتصال بالبنك", "in 2 hours")],
  flight: [remind("Flight", "Saturday at 2pm"), change("warn", "Flight", "3 hours before")],
  "The bins": [remind("Put the bins out", "Thursday at 7pm"), remind("Car at the garage", "Monday at 8am")],
  boiler: [["manage_note", { action: "save", text: "The boiler model is Vaillant 415" }]],
  Erdn: [["manage_note", { action: "remember", text: "Allergisch gegen Erdnüsse" }]],
  Hacker: [job("hacker_news", "daily at 8am", { maxItemsPerRun: 3, interest: "databases" })],
  GitHub: [job("github_trending", "every Monday at 10:00", { since: "weekly", language: "go" })],
  showreel: [
    ["add_task", { title: "Showreel", when: "Friday", client: "GB", priority: "high", estimateMinutes: 180 }],
  ],
  Steuer: [["add_task", { title: "Steuererklärung abgeben", when: "31 March" }]],
  renovar: [["add_task", { title: "Renovar la web", steps: ["diseño", "textos", "publicar"] }]],
  Whenever: [
    [
      "manage_rule",
      {
        trigger: "task.created",
        condition: { client: "GB" },
        action: { type: "add_checklist", items: ["brief", "edit", "export"] },
      },
    ],
  ],
  "For all my": [
    [
      "manage_rule",
      { trigger: "task.due_approaching", condition: { days_before: 2 }, action: { type: "notify" } },
    ],
  ],
  "Keep telling": [
    [
      "manage_rule",
      { trigger: "task.overdue", condition: { priority: "high" }, action: { type: "notify", daily: true } },
    ],
  ],
  Nachfass: [
    [
      "manage_rule",
      { trigger: "task.waiting", condition: { waiting_days: { gt: 3 } }, action: { type: "draft_email" } },
    ],
  ],
  "mentions an invoice": [
    [
      "manage_rule",
      {
        trigger: "note.created",
        condition: { words: "invoice" },
        action: { type: "add_tags", tags: ["money"] },
      },
    ],
  ],
  treats: [
    [
      "manage_rule",
      {
        trigger: "transaction.created",
        condition: { merchant: "Netflix" },
        action: { type: "detect_subscription" },
      },
    ],
  ],
  "15.99": [["manage_money", { amount: "15.99", currency: "EUR", merchant: "Netflix" }]],
  "1200": [["manage_money", { amount: "1200", currency: "JPY", merchant: "ローソン" }]],
  "only on weekdays": [change("move", "Digest", "on weekdays")],
  "two weeks": [["manage_schedule", { id: 1, config: { lookbackDays: 14 } }]],
  "stop the digest": [change("pause", "Digest")],
  "en pause": [change("pause", "Digest")],
  "Sunday thing": [change("delete", "Resurfaced notes")],
  "right now": [["manage_schedule", { action: "run", id: 1 }]],
  "fit me": [change("move", "see the dentist", "at 4")],
  "off sick": [change("move", "see the dentist", "Monday")],
  "that one is urgent": [change("urgent", "see the dentist")],
  löschen: [change("delete", "see the dentist")],
  swimming: [change("skip", "swim", "tomorrow")],
  ramen: [["manage_note", { action: "delete", id: 1 }]],
  Crypto: [["manage_feed", { action: "change", id: 1, exclude: ["Crypto"] }]],
  "One summary": [["manage_schedule", { jobType: "rss_poll", when: "every day at 7pm", id: 1 }]],
  "that blog": [["manage_feed", { action: "delete", id: 1 }]],
  "client gave": [change("move", "Export the reel", "Monday at 3pm")],
  "Sam sends": [["manage_task", { id: 1, waitingFor: "Sam", status: "waiting" }]],
  fini: [change("finish", "Export the reel")],
  Oops: [["manage_money", { id: 1, amount: "12.99" }]],
  "bank is shut": [change("move", "phone the bank", "Monday")],
  "dog's": [change("move", "see the vet", "2:30")],
  "found Olga": [change("finish", "buy a present for Olga")],
  "give yoga": [change("skip", "go to yoga", "tomorrow")],
  supplements: [change("move", "take my vitamins", "8am", { reach: "all" })],
  "tax thing": [change("finish", "Tax return")],
  scrap: [change("delete", "phone the bank"), remind("Parcel", "5pm today")],
  veterinario: [change("move", "see the vet", "Monday at 17:00")],
  "forgetting the vitamins": [remind("Vitamins", "each morning at 8am")],
  "plumber said": [remind("Be home for the plumber", "tomorrow at 2pm")],
  "cake in the oven": [remind("Cake", "in 35 minutes")],
  "landlord wants": [remind("Rent", "on the 3rd of every month")],
  "promised Dana": [remind("Ring Dana", "Friday at 6pm")],
  "the cat": [remind("Cat's tablet", "Mondays and Thursdays at 7pm")],
};

export const withRightCalls = (one) => ({
  ...one,
  calls: Object.entries(RIGHT_CALLS).find(([words]) => one.say[0].includes(words))?.[1] ?? [],
});
