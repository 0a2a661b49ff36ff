import { adds, anyOf, maybe, note, reminder, rule, schedule, task } from "../labels.ts";

const anything = () => true;

/** It may ring at the earlier time, or at the event with a warning then. */
const ahead = (title, warning, event) =>
  anyOf(reminder(title, [warning]), reminder(title, [event], { warns: [warning] }));

const doses = (next, times) => reminder(/antibiotic/i, next, { times, nag: anything });

export const CASUAL_MAKING = [
  // Reminders
  {
    say: ["need to ring the landlord about the leak, can u poke me around 3.30"],
    expect: reminder(/landlord/i, ["03-10 15:30"]),
  },
  { say: ["pizza's in, shout at me in 12 mins"], expect: reminder(/pizza|oven/i, ["03-10 12:12"]) },
  {
    say: ["i keep forgetting to water the basil. every other day at 7pm pls, first one today"],
    expect: reminder(/basil/i, ["03-10 19:00", "03-12 19:00", "03-14 19:00"]),
  },
  {
    say: ["Leo has swimming on thursdays so I need a prod at 7:15 those mornings to pack his bag"],
    expect: reminder(/bag|swim/i, ["03-11 07:15", "03-18 07:15", "03-25 07:15"]),
  },
  {
    say: ["audible trial runs out on the 24th, i want to hear about it with 2 days to spare so i can cancel"],
    expect: ahead(/audible/i, "03-22 09:00", "03-24 09:00"),
  },
  {
    say: ["grandmas bday is 6 may and i forget it every single year, help"],
    expect: reminder(/grandma/i, ["05-06 09:00", "2028-05-06 09:00", "2029-05-06 09:00"], {
      warns: anything,
    }),
  },
  {
    say: ["starting antibiotics tomorrow, one at 8am and one at 8pm for 5 days, keep me honest"],
    expect: anyOf(doses(["03-11 08:00", "03-11 20:00", "03-12 08:00"], 10), [
      doses(["03-11 08:00", "03-12 08:00", "03-13 08:00"], 5),
      doses(["03-11 20:00", "03-12 20:00", "03-13 20:00"], 5),
    ]),
  },
  {
    say: ["parking runs out at 2:40, gimme a 10 min warning"],
    expect: ahead(/park/i, "03-10 14:30", "03-10 14:40"),
  },
  {
    language: "de",
    say: ["kannst du mich freitag um halb acht abends an die kinokarten erinnern"],
    expect: reminder(/kino/i, ["03-12 19:30"]),
  },
  {
    language: "ru",
    say: ["через полтора часа напомни выключить духовку"],
    expect: reminder(/духовк/i, ["03-10 13:30"]),
  },
  {
    language: "tr",
    say: ["her pazartesi sabah 10'da haftalık raporu göndermemi hatırlat"],
    expect: reminder(/rapor/i, ["03-15 10:00", "03-22 10:00", "03-29 10:00"]),
  },

  // Times that must be asked about
  { say: ["seeing Jo on friday at 8, give me a shout then"], asks: true },
  { say: ["the meter reading has to go in next friday, dont let it slip"], asks: true },
  { language: "de", say: ["erinner mich morgen um 7 ans paket"], asks: true },

  // Follow-ups
  {
    say: [
      "gotta get the chicken out of the freezer at 4, give me a shout",
      "hm that wont be enough time to thaw, lets say 2",
    ],
    expect: reminder(/chicken/i, ["03-10 14:00"]),
    partly: reminder(/chicken/i, ["03-10 16:00"]),
  },
  {
    say: ["could do with a reminder about renewing my passport", "saturday morning i guess"],
    expect: reminder(/passport/i, ["03-13 09:00"]),
  },
  {
    language: "es",
    say: ["avísame mañana a las 11 de la mañana para llamar al seguro", "mejor el viernes"],
    expect: reminder(/seguro/i, ["03-12 11:00"]),
    partly: reminder(/seguro/i, ["03-11 11:00"]),
  },

  // Tasks
  {
    say: ["new job from Halden: logo redesign, they want it by the 26th, probably 8 hrs of work"],
    expect: anyOf(
      task(/logo/i, ["03-26 23:59"], { client: /Halden/i, estimateMinutes: 480 }),
      task(/logo.*Halden|Halden.*logo/i, ["03-26 23:59"], { estimateMinutes: 480 }),
    ),
  },
  {
    say: ["stick clearing out the shed on my todo list, no rush"],
    expect: task(/shed/i, [], { priority: anyOf("normal", "low") }),
  },

  // Schedules
  {
    say: ["sundays at 8pm can you send me a roundup of what i saved that week, keep it short"],
    expect: schedule("digest", ["03-14 20:00", "03-21 20:00", "03-28 20:00"], {
      lookbackDays: anyOf(7, null),
      categories: anyOf([], null),
      prompt: /short|brief|concise/i,
    }),
  },
  {
    say: ["id like a rundown of whats on my plate for the day, mon to fri at 7.45am"],
    expect: schedule("briefing", ["03-11 07:45", "03-12 07:45", "03-15 07:45"]),
  },

  // Notes
  { say: ["parked on level 3 row F, hang on to that for me"], expect: note(/3.*\bF\b/i) },
  {
    say: ["gift idea for dad - that japanese pruning saw. save it somewhere"],
    expect: note(/dad.*saw|saw.*dad/is),
  },

  // Feeds, rules and spending
  {
    say: ["can you follow kitchen.example/rss for me but leave out anything sponsored"],
    expect: [
      adds("feed", {
        title: /kitchen/,
        include: [],
        exclude: (words) => words.some((word) => /sponsored/i.test(word)),
      }),
      maybe(schedule("rss_poll", ["03-10 16:00", "03-10 20:00", "03-11 00:00"])),
    ],
  },
  {
    say: ["from now on any task i add for client Brandt should automatically be high prio"],
    expect: rule(
      "task.created",
      { type: "set_priority", priority: "high" },
      { condition: /^client (is|contains) .?Brandt.?$/i },
    ),
  },
  {
    say: ["lidl came to 43,20€ yesterday, log that"],
    expect: adds("charge", { title: /lidl/i, minorUnits: 4320, currency: "EUR", day: "03-09" }),
  },

  // Several things at once
  {
    say: [
      "ok so tomorrow i have the post office at 10am and picking up Mia at 3:15pm, ping me for both. oh and note her locker code is 2580",
    ],
    expect: [reminder(/post/i, ["03-11 10:00"]), reminder(/Mia/i, ["03-11 15:15"]), note(/2580/)],
  },

  // Small talk
  { say: ["are you chatgpt or what"] },
];
