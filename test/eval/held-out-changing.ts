import { anyOf, changes, removes } from "./labels.ts";

const HOME = [
  "remind me on Friday at 4pm to take Biscuit to the vet",
  "remind me every Tuesday at 7pm about choir",
  "remind me every day at 10pm to take my magnesium",
  "remind me tomorrow at 6pm to return the parcel",
  "remind me on 16 March at 8:30am about the boiler service",
  "remind me every Sunday at 10am to water the plants",
  "remind me on Saturday at 7:30pm about dinner with Tom and Elif",
];

const WORK = [
  "/task Slides for the board due Monday",
  "/task Expense claim due 19 March",
  "remind me tomorrow at 11am to call the accountant",
  "remind me every weekday at 5:30pm to log my hours",
  "remind me on Friday at 2pm about the interview with Noor",
];

export const CHANGING = [
  // Changes by name
  {
    given: HOME,
    say: ["vet just rang, they can fit us in at 2:15 instead"],
    expect: changes(/vet/, { next: ["03-12 14:15"] }),
  },
  {
    given: HOME,
    say: ["no choir on the 16th, the hall is being painted"],
    expect: changes(/choir/i, { next: ["03-23 19:00", "03-30 19:00", "04-06 19:00"] }),
  },
  {
    given: HOME,
    say: ["im usually asleep by the time the magnesium one comes, 9:15pm would be better"],
    expect: changes(/magnesium/, { next: ["03-10 21:15", "03-11 21:15", "03-12 21:15"] }),
  },
  {
    given: HOME,
    say: ["dropped the parcel off on my way in so no need for that one"],
    expect: anyOf(changes(/parcel/, { status: "done" }), removes(/parcel/)),
  },
  {
    given: HOME,
    say: ["boiler guy is now coming on the 18th, same time"],
    expect: changes(/boiler/, { next: ["03-18 08:30"] }),
  },
  {
    given: HOME,
    say: ["Elif's got covid so dinner isnt happening, take it out pls"],
    expect: removes(/dinner/i),
  },
  {
    given: WORK,
    say: ["got an extension on the slides, they're fine with the 17th"],
    expect: changes(/Slides/, { next: ["03-17 23:59"] }),
  },
  {
    given: WORK,
    say: ["Noor asked if we could start an hour earlier, can you update it"],
    expect: changes(/Noor/, { next: ["03-12 13:00"] }),
  },
  {
    given: WORK,
    say: ["we dont track hours anymore so you can stop bugging me about that"],
    expect: anyOf(removes(/hours/), changes(/hours/, { enabled: false })),
  },
  {
    given: WORK,
    say: ["wont get to the accountant tomorrow, lets try monday at 10am"],
    expect: changes(/accountant/, { next: ["03-15 10:00"] }),
  },
  {
    language: "it",
    given: HOME,
    say: ["sposta il veterinario a lunedì alle 17"],
    expect: changes(/vet/, { next: ["03-15 17:00"] }),
  },
  {
    language: "de",
    given: HOME,
    say: ["das mit dem paket hat sich erledigt, kannst du löschen"],
    expect: anyOf(removes(/parcel/), changes(/parcel/, { status: "done" })),
  },
  {
    language: "ru",
    given: WORK,
    say: ["перенеси звонок бухгалтеру на 15:00"],
    expect: changes(/accountant/, { next: ["03-11 15:00"] }),
  },

  // A follow-up
  {
    given: [...HOME, "remind me tomorrow at 8am to defrost the car"],
    say: ["hmm im leaving earlier than that actually, 7:20 is safer"],
    expect: changes(/defrost/, { next: ["03-11 07:20"] }),
  },

  // Questions
  { given: HOME, say: ["which day is the heating engineer coming again?"], reply: /\b16|Tue/ },
  {
    given: WORK,
    say: ["cant remember the cutoff for expenses, do you have it"],
    reply: /\b19|\b9 days|nine days/,
  },
  { language: "pt", given: HOME, say: ["tenho alguma coisa marcada no sábado?"], reply: /Elif/ },

  // Remarks
  { given: HOME, say: ["choir was so good last night, we finally nailed the Fauré"] },
  { given: WORK, say: ["cheers, youre a lifesaver"] },
];
