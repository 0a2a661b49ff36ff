import { expect, test } from "vitest";
import { fails, says } from "../stand-ins/openai.ts";
import { startWebWorld } from "../support/api.ts";
import { event, publish } from "../support/calendars.ts";
import { linkOf, visitor } from "../support/dashboard.ts";
import { PSEUDO } from "../support/pseudo-language.ts";

// What is the same in every language, and what an outside service said.
const NAMES = new RegExp(
  [
    /\{\{\w+\}\}|https?:\S+|[\w.-]+\.test\S*|\S+\.(zip|ics|csv)|tk_\S+/,
    /\/[a-z_]+|\b\w+\/\w+|\b[A-Z_]{3,}\b|[A-Z]{2}\$|\([a-z_]+\)$/,
    /Tickler|Redis|Ana|gpt-\S+|Scripted failure/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/** The people here write their own words in Cyrillic, so only the bot's would be Latin. */
const latinIn = (text) => text.replace(NAMES, "").match(/[A-Za-z]{2,}/g) ?? [];

/** The names of regions, and of the holidays that choosing one lists, are data. */
const isRegion = (data) => data?.startsWith("country|");

async function startInPseudo(options) {
  const world = await startWebWorld({
    languages: [PSEUDO],
    env: { PUBLIC_URL: "https://bot.test" },
    ...options,
  });
  await world.ana.say("/start");
  world.core.db.$client.exec(`update workspaces set preferences = '{"language":"el"}'`);
  world.telegram.events.length = 0;

  const pressed = new Set();

  /** Presses each kind of button once, on the message in hand and on whatever that leads to. */
  async function explore(message) {
    for (const { text, callback_data: data } of message.buttons.flat()) {
      const kind = `${text} ${data}`.replace(/\d+/g, "");
      // These would take away what the rest of the walk needs, and have a turn at its end.
      const isTooEarly = !world.isEnding && /^(undo|dismiss)|delete|remove/.test(data);
      if (!data || pressed.has(kind) || isTooEarly || data.startsWith("forget") || isRegion(data)) continue;

      pressed.add(kind);
      const before = world.telegram.events.length;
      await world.ana.pressData(data, message);

      for (const event of world.telegram.events.slice(before + 1)) {
        if (event.message && event.buttons.length > 0)
          await explore({ ...event.message, buttons: event.buttons });
      }
    }
  }

  async function walk(...lines) {
    for (const line of lines) {
      await world.ana.say(line);
      await explore(world.ana.last);
      await world.ana.say("/cancel");
    }
  }

  /** Each text with a Latin word that the person did not just type. */
  function strays() {
    const found = new Set();
    let typed = "";

    for (const { kind, text, buttons } of world.telegram.events) {
      if (kind === "user" && !text.startsWith("[")) typed = text.toLowerCase();
      if (kind === "user") continue;

      const labels = buttons.flat().flatMap((button) => (isRegion(button.callback_data) ? [] : button.text));

      for (const line of [...(text ?? "").split("\n"), ...labels]) {
        if (latinIn(line).some((word) => !typed.includes(word.toLowerCase()))) found.add(line);
      }
    }

    return [...found];
  }

  return Object.assign(world, { explore, walk, strays, pressed });
}

test("the check finds English", async () => {
  const world = await startInPseudo({ languages: [] });
  await world.walk("/reminders");

  expect(world.strays()).toContainEqual(expect.stringContaining("No reminders yet"));
});

test("every command, with nothing stored", async () => {
  const world = await startInPseudo();
  const commands = world.telegram.commands
    .flatMap((each) => each.commands ?? each)
    .map(({ command }) => `/${command}`);

  await world.walk(...new Set(commands), "/nonsense", "hello", "кот и пёс");

  expect(world.pressed.size).toBeGreaterThan(40);
  expect(world.strays()).toEqual([]);
});

test("reminders, their questions, rings and history", async () => {
  const world = await startInPseudo();

  await world.ana.say("remind me in 10 minutes to кот, nag me every 20 minutes until done");
  await world.ana.say("remind me every day at 12:30pm to пёс !high");
  await world.pass({ hours: 1 });
  await world.explore(world.ana.last);
  await world.walk(
    "remind me tomorrow at 7 to дом",
    "remind me on 04/05 to сад",
    "remind me when I get home to чай",
  );
  await world.walk(
    "remind me yesterday to лес",
    "remind me after work to мяч",
    "remind me every other friday at 4pm to сыр",
  );
  await world.restart("2027-03-13T10:00");
  await world.walk(
    "/today",
    "/week",
    "/reminders",
    "/why",
    "/pause until Monday",
    "/timezone Tokyo",
    "/status",
    "/undo",
  );
  world.isEnding = true;
  await world.walk("/reminders", "remind me at 11pm to лук", "/activity");
  await world.ana.say("/forget");
  await world.ana.pressData(world.ana.last.buttons[0][0].callback_data);

  expect(world.strays()).toEqual([]);
});

test("tasks, rules and money", async () => {
  const world = await startInPseudo();
  const rule = {
    name: "ёж",
    trigger: "task.overdue",
    condition: { client: "юла" },
    action: { type: "draft_email" },
  };

  await world.api("POST /api/rules", rule);
  await world.ana.say("/task кот due tomorrow @юла ~30h !high #шум\nраз\nдва");
  await world.ana.say("/task пёс due every Friday waiting for лис follow up Thursday");
  for (const day of ["3 January", "3 February", "3 March"])
    await world.ana.say(`spent €9.99 on чай on ${day}`);
  await world.pass({ days: 3 });
  await world.explore(world.ana.last);
  await world.walk("/briefing", "/week", "/tasks", "/task дом due yesterday", "/done кот", "/rules", "/why");
  await world.walk("spent 1.200 on сад", "spent $5 on мяч", "/spent", "/subscriptions", "/activity");

  expect(world.strays()).toEqual([]);
});

test("lists", async () => {
  const world = await startInPseudo();

  await world.walk(
    "/list сад: лук, чай",
    "/list дом",
    "/lists",
    "/search лук",
    "add сыр to the list",
    "remove ёж from сад",
  );
  await world.walk("delete the сад list", "/trash", "/activity");

  expect(world.strays()).toEqual([]);
});

test("calendars", async () => {
  const world = await startInPseudo();
  const url = "https://192.0.2.1/1.ics";
  const holiday = event("отпуск", "03-11", "03-13");
  publish(world, [event("встреча", "03-10T12:40", "03-10T13:00"), holiday], { url, name: "работа" });

  await world.walk(url, "https://192.0.2.1/2.ics", "/calendars", "/week");
  await world.walk("use own alarms for the работа calendar", "remind me 5 minutes before встреча");
  await world.walk("remind me every day at 9am to бегать except during отпуск");

  publish(world, [event("встреча", "03-10T12:45", "03-10T13:00")], { url, name: "работа" });
  await world.pass({ minutes: 41 });
  await world.walk("/why встреча", "unfollow работа", "/activity");

  expect(world.strays()).toEqual([]);
});

test("notes, feeds, schedules, podcasts and imports", async () => {
  const world = await startInPseudo({ withModel: true });
  const feed = (...items) => world.web.feed("https://blog.test/feed.xml", { title: "блог", items });
  world.model.fallback = says("слова");
  world.web.article("https://blog.test/1", { title: "сова", text: "слова ".repeat(200) });
  feed();

  await world.walk("/note кот #шум", "remember that пёс", "https://blog.test/1", "https://gone.test/2");
  await world.ana.say("/subscribe https://blog.test/feed.xml https://gone.test/feed");
  await world.ana.say("digest every day at 5pm");
  await world.ana.say("resurface notes every day at 5pm");
  feed({ title: "ёж", url: "https://blog.test/3" });
  await world.pass({ hours: 6 });
  await world.walk("/notes", "/search кот", "/queue", "/feeds", "/schedules", "/episodes", "/why", "/usage");

  const event = (lines) => `BEGIN:VEVENT\nSUMMARY:сад\n${lines}\nEND:VEVENT\n`;
  const events = [
    "UID:1\nDTSTART:20270401T100000Z",
    "UID:2\nDTSTART:20200101T100000Z",
    "UID:3\nDTSTART;TZID=марс:20270401T100000",
  ];
  const bytes = `BEGIN:VCALENDAR\n${events.map(event).join("")}END:VCALENDAR\n`;
  await world.ana.sendMedia("document", { name: "дела.ics", bytes });
  world.model.script(fails(400));
  await world.walk("кот и пёс", "/status", "/activity");

  expect(world.strays()).toEqual([]);
});

test("every page of the dashboard", async () => {
  const world = await startInPseudo();
  await world.ana.say("digest every day at 12:30pm");
  await world.ana.say("/task кот due tomorrow");
  await world.ana.say("remind me at 12:10pm to пёс");
  await world.ana.say("/list сад: лук");
  await world.pass({ hours: 1 });

  const browser = visitor(world);
  const entry = await browser.get(`/sign-in${new URL(await linkOf(world.ana)).search}`);
  await browser.press(entry.all("button")[0]);

  const paths = new Set(["/", "/schedules/99"]);
  const found = new Set();

  function check({ document }) {
    for (const node of document.querySelectorAll("title, body *")) {
      const own = [...node.childNodes].filter(({ nodeType }) => nodeType === 3).map(({ data }) => data);
      const labels = ["title", "placeholder", "aria-label"].map((name) => node.getAttribute(name) ?? "");

      for (const text of [...own, ...labels]) if (latinIn(text).length > 0) found.add(text.trim());
    }
    for (const link of document.querySelectorAll("a[href^='/']")) paths.add(link.getAttribute("href"));
  }

  check(entry);
  for (const path of paths) {
    const page = await browser.get(path);
    check(page);

    for (const form of page.document.querySelectorAll(
      "form[method=post]:not([action='/sign-out'], [action*=delete])",
    )) {
      const fields = [...form.querySelectorAll("input[type=hidden]")].map((input) => [
        input.name,
        input.value,
      ]);

      check(await browser.post(form.getAttribute("action"), Object.fromEntries(fields)));
    }
  }

  expect(paths.size).toBeGreaterThan(8);
  expect([...found]).toEqual([]);
});
