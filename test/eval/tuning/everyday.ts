// Changes, remarks and new things in everyday English, each with the calls that a careful model makes.
import { change, remind } from "../calls.ts";
import { anyOf, changes, reminder, removes, task } from "../labels.ts";

const request = (text, expect, ...calls) => ({ say: [text], expect, calls });
const within = (chat, cases) => cases.map((one) => ({ ...chat, ...one }));
const gone = (title) => anyOf(removes(title), changes(title, { status: "done" }));
const either = (title, next) => anyOf(reminder(title, next), task(title, next));

const ERRANDS = within(
  {
    given: [
      "remind me on Friday at 4pm to see the vet",
      "remind me tomorrow at 11am to phone the bank",
      "remind me on Saturday at 10am to buy a present for Olga",
      "remind me every Tuesday and Thursday at 6pm to go to yoga",
      "remind me on Monday at 9am to cancel Netflix",
      "/task Tax return due 31 March",
    ],
  },
  [
    request("the vet can't do Monday, what a pain", []),
    request("whatever you do, don't cancel the vet", []),
    request("I still need to get the tax return done", []),
    request(
      "I'll finish the tax return tonight, promise",
      anyOf([], changes(/Tax/, { next: ["03-10 23:59"] })),
    ),
    request("Olga is coming for dinner on Sunday", anyOf([], reminder(/./, ["03-14 09:00"]))),
    request("can't wait for yoga tomorrow", []),
    request("if the vet cancels I will be furious", []),
    request("I've got the vet on Friday, so that day is full", []),
    request(
      "the cancel Netflix one is really important",
      changes(/Netflix/, { priority: "high" }),
      change("urgent", "Netflix"),
    ),
    request(
      "the vet is running 30 minutes late, they say",
      changes(/vet/, { next: ["03-12 16:30"] }),
      change("later", "vet", "30 minutes"),
    ),
    request(
      "the bank wants me an hour earlier than we said",
      changes(/bank/, { next: ["03-11 10:00"] }),
      change("earlier", "bank", "an hour"),
    ),
    request(
      "the vet cancelled, and the new slot is on Monday",
      changes(/vet/, { next: ["03-15 16:00"] }),
      change("move", "vet", "Monday"),
    ),
    request(
      "the vet cancelled but they have room today at 5pm",
      changes(/vet/, { next: ["03-10 17:00"] }),
      change("move", "vet", "today at 5pm"),
    ),
    request(
      "the vet has moved us to Monday, the slot is at 3pm",
      changes(/vet/, { next: ["03-15 15:00"] }),
      change("move", "vet", "Monday at 3pm"),
    ),
    request("they want the vet visit moved to Monday after lunch", changes(/vet/, { next: ["03-15 13:00"] })),
    request(
      "yoga is at 7pm just this once, the teacher said",
      changes(/yoga/, { next: ["03-11 19:00", "03-16 18:00", "03-18 18:00"] }),
      change("move", "yoga", "7pm", { reach: "one" }),
    ),
    request(
      "they have put yoga at 7pm from now on",
      changes(/yoga/, { next: ["03-11 19:00", "03-16 19:00", "03-18 19:00"] }),
      change("move", "yoga", "7pm", { reach: "all" }),
    ),
    request(
      "there is no yoga tomorrow, sadly",
      changes(/yoga/, { next: ["03-16 18:00", "03-18 18:00", "03-23 18:00"] }),
      change("skip", "yoga", "tomorrow"),
    ),
    request(
      "my knee is bad so put yoga on hold for now",
      changes(/yoga/, { enabled: false }),
      change("pause", "yoga"),
    ),
    request(
      "I think I will skip the next yoga",
      changes(/yoga/, { next: ["03-16 18:00", "03-18 18:00", "03-23 18:00"] }),
      change("skip", "yoga"),
    ),
    request(
      "I am done with yoga for good, get rid of it",
      anyOf(removes(/yoga/), changes(/yoga/, { enabled: false })),
      change("delete", "yoga"),
    ),
    request(
      "it would help to have a warning 2 hours ahead of the vet",
      changes(/vet/, { warns: ["03-12 14:00"] }),
      change("warn", "vet", "2 hours before"),
    ),
    request("you can stop nagging me about the bank", []),
    request("I got through to the bank, so that is sorted", gone(/bank/), change("finish", "bank")),
    request("did the bank, and I still have to find Olga something", gone(/bank/), change("finish", "bank")),
    request("turns out the vet is not happening", gone(/vet/), change("delete", "vet")),
    request(
      "Olga's present would be better on Sunday at 2pm",
      changes(/Olga/, { next: ["03-14 14:00"] }),
      change("move", "Olga", "Sunday at 2pm"),
    ),
    request(
      "the accountant says the tax return is now due 15 April",
      changes(/Tax/, { next: ["04-15 23:59"] }),
      change("move", "Tax", "15 April"),
    ),
    request("the tax return has to wait, there is no rush", anyOf([], changes(/Tax/, { priority: "low" }))),
    request(
      "we are out of dog food for the vet trip, give me a poke tomorrow at 5pm",
      reminder(/./, ["03-11 17:00"]),
      remind("dog food", "tomorrow at 5pm"),
    ),
    request(
      "skip yoga",
      changes(/yoga/, { next: ["03-16 18:00", "03-18 18:00", "03-23 18:00"] }),
      change("skip", "yoga"),
    ),
  ],
);

const HOME = within(
  {
    given: [
      "remind me on Thursday at 10am to get a haircut",
      "remind me every day at 7am to walk the dog",
      "remind me every Friday at 5pm to water the plants",
      "/task Send the invoice due Friday",
      "digest every day at 8am",
    ],
  },
  [
    request(
      "barber texted, haircut is going to be at 11:30am",
      changes(/haircut/, { next: ["03-11 11:30"] }),
      change("move", "haircut", "11:30am"),
    ),
    request(
      "could we do the haircut on Saturday",
      changes(/haircut/, { next: ["03-13 10:00"] }),
      change("move", "haircut", "Saturday"),
    ),
    request(
      "give me till next Wednesday for the invoice",
      changes(/invoice/, { next: ["03-17 23:59"] }),
      change("move", "invoice", "next Wednesday"),
    ),
    request("the invoice went out this morning", gone(/invoice/), change("finish", "invoice")),
    request("just emailed the invoice to them", gone(/invoice/), change("finish", "invoice")),
    request(
      "my sister is taking the dog on Saturday so I don't need that one",
      changes(/dog/, { next: ["03-11 07:00", "03-12 07:00", "03-14 07:00"] }),
      change("skip", "dog", "Saturday"),
    ),
    request(
      "the plants all died, no point in reminding me",
      anyOf(removes(/plants/), changes(/plants/, { enabled: false })),
      change("delete", "plants"),
    ),
    request(
      "7 is too early for the dog, let's say 7:45am",
      changes(/dog/, { next: ["03-11 07:45", "03-12 07:45", "03-13 07:45"] }),
      change("move", "dog", "7:45am"),
    ),
    request(
      "I'd like the digest to come at 6:30am",
      changes({ jobType: "digest" }, { next: ["03-11 06:30", "03-12 06:30", "03-13 06:30"] }),
      change("move", "Digest", "6:30am"),
    ),
    request("I have decided against the haircut", gone(/haircut/), change("delete", "haircut")),
    request("the dog only ate at 9pm, poor thing", []),
    request("that digest at 9am would have been useless", []),
    request("my brother sent me a photo of his haircut", []),
    request(
      "the dog has to see the vet on Monday at 3pm, don't let it slip",
      reminder(/./, ["03-15 15:00"]),
      remind("vet", "Monday at 3pm"),
    ),
    request(
      "mum lands on Sunday at 6pm and I should be at the airport",
      reminder(/./, ["03-14 18:00"]),
      remind("airport", "Sunday at 6pm"),
    ),
    request(
      "the invoice needs to be with them by Monday",
      changes(/invoice/, { next: ["03-15 23:59"] }),
      change("move", "invoice", "Monday"),
    ),
  ],
);

const WORK = within(
  {
    given: [
      "remind me every weekday at 9:30am about standup",
      "remind me on Friday at 2pm to pick up the dry cleaning",
      "remind me every Monday at 7pm to go to choir",
      "remind me on 18 March at 3pm about the optician",
      "remind me on the 1st of every month at 9am to pay rent",
      "/task Quarterly report due 19 March",
      "/task Renew passport due 30 April",
    ],
  },
  [
    request(
      "the office is closed on Friday so there's no standup",
      changes(/standup/, { next: ["03-11 09:30", "03-15 09:30", "03-16 09:30"] }),
      change("skip", "standup", "Friday"),
    ),
    request(
      "we do standup at 10am now",
      changes(/standup/, { next: ["03-11 10:00", "03-12 10:00", "03-15 10:00"] }),
      change("move", "standup", "10am"),
    ),
    request(
      "I'm on holiday all next week, so spare me the standup",
      changes(/standup/, { next: ["03-11 09:30", "03-12 09:30", "03-22 09:30"] }),
      change("skip", "standup", "next week"),
    ),
    request(
      "choir has switched to Wednesdays, same time",
      changes(/choir/, { next: ["03-10 19:00", "03-17 19:00", "03-24 19:00"] }),
      change("move", "choir", "Wednesdays"),
    ),
    request(
      "I've left the choir, you can stop with that one for good",
      anyOf(removes(/choir/), changes(/choir/, { enabled: false })),
      change("delete", "choir"),
    ),
    request(
      "choir is taking a break until April",
      changes(/choir/, { next: ["04-05 19:00", "04-12 19:00", "04-19 19:00"] }),
      change("pause", "choir", "until April"),
    ),
    request(
      "I can't make choir on Monday, they'll have me on Tuesday instead",
      changes(/choir/, { next: ["03-16 19:00", "03-22 19:00", "03-29 19:00"] }),
      change("move", "choir", "Tuesday", { on: "Monday" }),
    ),
    request(
      "the dry cleaning won't be ready before Saturday, so make it Saturday at 11am",
      changes(/cleaning/, { next: ["03-13 11:00"] }),
      change("move", "dry cleaning", "Saturday at 11am"),
    ),
    request("picked up the dry cleaning on my way in", gone(/cleaning/), change("finish", "dry cleaning")),
    request(
      "my wife is getting the dry cleaning, so I don't need that any more",
      gone(/cleaning/),
      change("delete", "dry cleaning"),
    ),
    request(
      "the optician called and asked if I could come at 4:30pm instead",
      changes(/optician/, { next: ["03-18 16:30"] }),
      change("move", "optician", "4:30pm"),
    ),
    request(
      "the optician has pushed everything back by a week",
      changes(/optician/, { next: ["03-25 15:00"] }),
      change("later", "optician", "a week"),
    ),
    request(
      "I'd like to know the day before the optician, too",
      changes(/optician/, { warns: ["03-17 15:00"] }),
      change("warn", "optician", "the day before"),
    ),
    request(
      "I always ignore the rent one, so keep nagging me until it's paid",
      changes(/rent/, { nag: (nag) => nag !== null }),
      change("nag", "rent"),
    ),
    request(
      "my landlord now wants the rent on the 5th of each month",
      changes(/rent/, { next: ["04-05 09:00", "05-05 09:00", "06-05 09:00"] }),
      change("move", "rent", "on the 5th of each month"),
    ),
    request(
      "good news, my boss gave me two more days for the report",
      changes(/report/, { next: ["03-21 23:59"] }),
      change("later", "report", "2 days"),
    ),
    request(
      "the report has become top priority all of a sudden",
      changes(/report/, { priority: "high" }),
      change("urgent", "report"),
    ),
    request(
      "I handed the quarterly report in this morning, what a relief",
      gone(/report/),
      change("finish", "report"),
    ),
    request(
      "the passport can wait until the end of May",
      changes(/passport/, { next: ["05-31 23:59"] }),
      change("move", "passport", "the end of May"),
    ),
    request(
      "the passport is done and the optician is cancelled",
      [gone(/passport/), gone(/optician/)],
      change("finish", "passport"),
      change("delete", "optician"),
    ),
    request("standup went on for ages today", []),
    request("the rent is far too high in this city", []),
    request("my brother already has his passport", []),
    request("choir was lovely last Monday", []),
    request(
      "I need a passport photo, so nudge me on Saturday at 10am",
      reminder(/photo/i, ["03-13 10:00"]),
      remind("Passport photo", "Saturday at 10am"),
    ),
    request(
      "the choir is having a party on 20 March at 8pm, don't let me forget",
      reminder(/party/i, ["03-20 20:00"]),
      remind("Choir party", "20 March at 8pm"),
    ),
  ],
);

const NEW = within({}, [
  request(
    "the concert is on Saturday and it starts at 8pm",
    reminder(/./, ["03-13 20:00"]),
    remind("concert", "Saturday at 8pm"),
  ),
  request(
    "we have a table for Friday, and it is at 7pm",
    reminder(/./, ["03-12 19:00"]),
    remind("table", "Friday at 7pm"),
  ),
  request(
    "my exam is on Friday at 2pm, so give me a shout on Thursday at 6pm",
    reminder(/exam/i, ["03-11 18:00"]),
    remind("Exam", "Thursday at 6pm"),
  ),
  request(
    "the train goes at 5:40pm tomorrow and I'd like a nudge half an hour before",
    anyOf(
      reminder(/train/i, ["03-11 17:10"]),
      reminder(/train/i, ["03-11 17:40"], { warns: ["03-11 17:10"] }),
    ),
    remind("Train", "tomorrow at 5:10pm"),
  ),
  request(
    "the doctor put me on antibiotics, they're to be taken at 8am and 8pm for five days",
    reminder(/antibiotic/i, ["03-10 20:00", "03-11 08:00", "03-11 20:00"]),
    remind("Antibiotics", "every day at 8am and 8pm for 5 days"),
  ),
  request(
    "the parking runs out in an hour and a half and I really can't afford a fine",
    reminder(/parking/i, ["03-10 13:30"]),
    remind("Parking", "in 90 minutes"),
  ),
  request(
    "Gran's birthday is on 2 June every year and I always forget",
    reminder(/gran/i, ["06-02 09:00", "2028-06-02 09:00", "2029-06-02 09:00"]),
    remind("Gran's birthday", "every year on 2 June"),
  ),
  request(
    "the recycling gets collected every other Tuesday at 7am, starting 16 March",
    reminder(/recycling/i, ["03-16 07:00", "03-30 07:00", "04-13 07:00"]),
    remind("Recycling", "every other Tuesday at 7am starting 16 March"),
  ),
  request(
    "I had lunch at 11am, and now I need a poke at 4pm to eat something",
    reminder(/eat/i, ["03-10 16:00"]),
    remind("Eat something", "4pm"),
  ),
  request(
    "tomorrow I have the dentist at 9am and the physio at 3pm",
    [reminder(/dentist/i, ["03-11 09:00"]), reminder(/physio/i, ["03-11 15:00"])],
    remind("Dentist", "tomorrow at 9am"),
    remind("Physio", "tomorrow at 3pm"),
  ),
  request("the grant application has to be in by 26 March", either(/grant/i, ["03-26 23:59"]), [
    "add_task",
    { title: "Grant application", when: "26 March" },
  ]),
  request(
    "at some point I should sort out the garage, no deadline, just put it on my list",
    task(/garage/i, []),
    ["add_task", { title: "Sort out the garage" }],
  ),
  request(
    "it's really important that I ring the embassy tomorrow morning",
    reminder(/embassy/i, ["03-11 09:00"], { priority: "high" }),
    remind("Ring the embassy", "tomorrow morning", { urgentWords: "really important" }),
  ),
  request(
    "I sit too much, so get me out of my chair every 2 hours on weekdays between 9am and 5pm",
    reminder(/./, ["03-10 13:00", "03-10 15:00", "03-10 17:00"]),
    remind("Get out of the chair", "every 2 hours on weekdays between 9am and 5pm"),
  ),
]);

const ONLY_ONE = within({ given: ["remind me on Friday at 3pm to see the dentist"] }, [
  request(
    "a parcel is coming and I want a poke about it tomorrow at 5pm",
    reminder(/./, ["03-11 17:00"]),
    remind("parcel", "tomorrow at 5pm"),
  ),
  request("we had to cancel the pizza, it was a mess", []),
  request(
    "the plumber comes tomorrow at 5pm and I must be home",
    reminder(/./, ["03-11 17:00"]),
    remind("plumber", "tomorrow at 5pm"),
  ),
]);

const RINGING = within({ given: ["remind me every day at 4pm to take my pill"], at: "2027-03-10T16:05" }, [
  request(
    "I am driving, give me 20 minutes",
    changes(/pill/, { next: ["03-10 16:25", "03-11 16:00", "03-12 16:00"] }),
    change("later", "pill", "20 minutes"),
  ),
  request(
    "I will take it at 6pm, I am out",
    changes(/pill/, { next: ["03-10 18:00", "03-11 16:00", "03-12 16:00"] }),
    change("later", "pill", "6pm"),
  ),
  request("it is in my mouth as we speak", changes(/pill/, { confirmed: 1 }), change("finish", "pill")),
]);

export const EVERYDAY = [...ERRANDS, ...HOME, ...WORK, ...NEW, ...ONLY_ONE, ...RINGING];
