// More ways to say such things, in a fuller chat and in an empty one.

import { change, remind } from "../calls.ts";
import { anyOf, changes, note, reminder, removes, task } from "../labels.ts";

const given = [
  "remind me on Thursday at 3pm about the dentist appointment",
  "remind me every Monday, Wednesday and Friday at 6:30pm to go to the gym",
  "remind me every day at 8am to take my blood pressure pills",
  "remind me on Saturday at 11am to call Mum",
  "remind me every Sunday at 7pm to put the bins out",
  "remind me on 20 March at 9am to renew the car insurance",
  "/task Finish the slides due Friday",
  "/task Book flights due 25 March",
];

const request = (text, expect, ...calls) => ({ say: [text], expect, calls });
const about = (...labelled) => ({ given, ...request(...labelled) });
const gone = (title) => anyOf(removes(title), changes(title, { status: "done" }));
const moves = (title, ...next) => changes(title, { next });

export const VARIED = [
  about(
    "dentist phoned, they've bumped me to half past four",
    moves(/dentist/, "03-11 16:30"),
    change("move", "dentist", "4:30pm"),
  ),
  about(
    "the dentist can't see me until next Tuesday, same time",
    moves(/dentist/, "03-16 15:00"),
    change("move", "dentist", "next Tuesday"),
  ),
  about(
    "turns out the dentist is on Friday, not Thursday",
    moves(/dentist/, "03-12 15:00"),
    change("move", "dentist", "Friday"),
  ),
  about(
    "I got the dentist wrong, it's 2pm",
    moves(/dentist/, "03-11 14:00"),
    change("move", "dentist", "2pm"),
  ),
  about(
    "dentist has been changed from 3pm to 5pm",
    moves(/dentist/, "03-11 17:00"),
    change("move", "dentist", "5pm"),
  ),
  about(
    "tooth feels fine so I'm not going to the dentist after all",
    gone(/dentist/),
    change("delete", "dentist"),
  ),
  about(
    "I've twisted my ankle, no gym for the next two weeks",
    moves(/gym/, "03-24 18:30", "03-26 18:30", "03-29 18:30"),
    change("pause", "gym", "for 2 weeks"),
  ),
  about(
    "too tired for the gym tonight",
    moves(/gym/, "03-12 18:30", "03-15 18:30", "03-17 18:30"),
    change("skip", "gym", "tonight"),
  ),
  about(
    "gym's closed this Friday for repairs",
    moves(/gym/, "03-10 18:30", "03-15 18:30", "03-17 18:30"),
    change("skip", "gym", "Friday"),
  ),
  about(
    "I'd rather hit the gym in the mornings from now on, say 7am",
    moves(/gym/, "03-12 07:00", "03-15 07:00", "03-17 07:00"),
    change("move", "gym", "7am", { reach: "all" }),
  ),
  about(
    "Friday's gym session needs to be at 5pm, only that one",
    moves(/gym/, "03-10 18:30", "03-12 17:00", "03-15 18:30"),
    change("move", "gym", "5pm", { on: "Friday" }),
  ),
  about(
    "I cancelled my gym membership",
    anyOf(removes(/gym/), changes(/gym/, { enabled: false })),
    change("delete", "gym"),
  ),
  about(
    "doc took me off the blood pressure pills, you can drop that",
    removes(/pills/),
    change("delete", "pills"),
  ),
  about(
    "the pills should be half an hour later every day",
    moves(/pills/, "03-11 08:30", "03-12 08:30", "03-13 08:30"),
    change("later", "pills", "30 minutes", { reach: "all" }),
  ),
  about(
    "my pills run out on the 12th, so stop after that",
    changes(/pills/, { times: 2 }),
    change("end", "pills", "12 March"),
  ),
  about(
    "be more insistent about my pills, keep going every 10 minutes until I confirm",
    changes(/pills/, { nag: Boolean }),
    change("nag", "pills", "every 10 minutes"),
  ),
  about(
    "Mum's out on Saturday, I'll ring her Sunday instead",
    moves(/Mum/, "03-14 11:00"),
    change("move", "Mum", "Sunday"),
  ),
  about("just got off the phone with Mum so no need for that one", gone(/Mum/), change("delete", "Mum")),
  about("I spoke to Mum this morning", gone(/Mum/), change("finish", "Mum")),
  about(
    "bin day has changed, they need to go out on Monday evenings at 8pm now",
    moves(/bins/, "03-15 20:00", "03-22 20:00", "03-29 20:00"),
    change("move", "bins", "Mondays at 8pm"),
  ),
  about(
    "the neighbour is doing the bins this week",
    moves(/bins/, "03-21 19:00", "03-28 19:00", "04-04 19:00"),
    change("skip", "bins", "this week"),
  ),
  about(
    "car insurance auto-renewed, nothing for me to do there",
    gone(/insurance/),
    change("delete", "insurance"),
  ),
  about(
    "for the car insurance I'd like a heads-up three days ahead",
    changes(/insurance/, { warns: ["03-17 09:00"] }),
    change("warn", "insurance", "3 days before"),
  ),
  about(
    "the insurance reminder should say renew the van insurance",
    changes(/insurance/, { title: /van/ }),
    change("rename", "insurance", undefined, { title: "renew the van insurance" }),
  ),
  about("slides are finished and sent off", gone(/slides/), change("finish", "slides")),
  about(
    "I won't get the slides done by Friday, let's say Tuesday",
    moves(/slides/, "03-16 23:59"),
    change("move", "slides", "Tuesday"),
  ),
  about(
    "boss wants the slides a day sooner",
    moves(/slides/, "03-11 23:59"),
    change("earlier", "slides", "a day"),
  ),
  about(
    "the slides are needed tomorrow by noon now",
    moves(/slides/, "03-11 12:00"),
    change("move", "slides", "tomorrow at noon"),
  ),
  about("flights are booked!", gone(/flights/), change("finish", "flights")),
  about("I booked the flights last night", gone(/flights/), change("finish", "flights")),
  about("the trip's off so forget about the flights", gone(/flights/), change("delete", "flights")),
  about(
    "booking the flights can wait another week",
    moves(/flights/, "04-01 23:59"),
    change("later", "flights", "a week"),
  ),
  about(
    "swap the dentist to Friday at 10am and call Mum at noon instead",
    [moves(/dentist/, "03-12 10:00"), moves(/Mum/, "03-13 12:00")],
    change("move", "dentist", "Friday at 10am"),
    change("move", "Mum", "noon"),
  ),
  about(
    "I need to buy Mum flowers on Friday at 5pm",
    reminder(/flowers/, ["03-12 17:00"]),
    remind("buy Mum flowers", "Friday at 5pm"),
  ),
  about("Mum is moving house on 3 April", anyOf([], reminder(/./, ["04-03 09:00"]))),
  about("the gym was packed at 6pm yesterday", []),
  about("Mum cancelled her holiday", []),
  about("my dentist is really good", []),
  request(
    "I've got a job interview Tuesday at 10am and would hate to miss it",
    reminder(/interview/i, ["03-16 10:00"]),
    remind("Job interview", "Tuesday at 10am"),
  ),
  request(
    "pasta's on, yell at me in 11 minutes",
    reminder(/pasta/i, ["03-10 12:11"]),
    remind("Pasta", "in 11 minutes"),
  ),
  request(
    "the kids finish school at 3:15pm every weekday and somebody has to fetch them",
    reminder(/kids/i, ["03-10 15:15", "03-11 15:15", "03-12 15:15"]),
    remind("Fetch the kids", "every weekday at 3:15pm"),
  ),
  request(
    "library books are due back on the 22nd, a nudge the day before would help",
    reminder(/books/i, ["03-21 09:00"]),
    remind("Library books", "21 March"),
  ),
  request(
    "on the last Friday of every month I have to send my timesheet, by 4pm",
    reminder(/timesheet/i, ["03-26 16:00", "04-30 16:00", "05-28 16:00"]),
    remind("Timesheet", "last Friday of every month at 4pm"),
  ),
  request(
    "I've a call with New York at 9am their time tomorrow",
    reminder(/call/i, ["03-11 15:00"]),
    remind("Call with New York", "tomorrow at 9am", { timezone: "America/New_York" }),
  ),
  request(
    "I need to change the bed sheets every second Sunday at 10am starting this Sunday",
    reminder(/sheets/i, ["03-14 10:00", "03-28 10:00", "04-11 10:00"]),
    remind("Change the sheets", "every 2 weeks on Sunday at 10am"),
  ),
  request(
    "my free trial ends in 13 days and I don't want to be charged",
    reminder(/trial/i, ["03-23 12:00"]),
    remind("Free trial", "in 13 days"),
  ),
  request(
    "tickets go on sale Friday 10am, I want to be ready five minutes early",
    anyOf(reminder(/ticket/i, ["03-12 09:55"])),
    remind("Tickets", "Friday at 9:55am"),
  ),
  request(
    "Acme wants the logo by next Wednesday, it's about 4 hours of work and pretty urgent",
    task(/logo/i, ["03-17 23:59"], { priority: "high", estimateMinutes: 240 }),
    [
      "add_task",
      { title: "Logo", when: "next Wednesday", client: "Acme", estimateMinutes: 240, priority: "high" },
    ],
  ),
  request(
    "eye drops three times a day, at 8am, 2pm and 8pm, for a week",
    reminder(/drops/i, ["03-10 14:00", "03-10 20:00", "03-11 08:00"]),
    remind("Eye drops", "every day at 8am, 2pm and 8pm for a week"),
  ),
  request(
    "tonight at 9 the heating has to go off, and I mean it, keep on at me until I do",
    reminder(/heating/i, ["03-10 21:00"], { nag: () => true }),
    remind("Heating off", "tonight at 9"),
  ),
  request(
    "plants want watering every 3 days, first time tomorrow at 8am",
    reminder(/plants/i, ["03-11 08:00", "03-14 08:00", "03-17 08:00"]),
    remind("Water plants", "every 3 days at 8am starting tomorrow"),
  ),
  request("the spare key is under the blue pot", note(/key/), [
    "manage_note",
    { action: "save", text: "The spare key is under the blue pot" },
  ]),
];

const family = [
  "remind me tomorrow at 2pm about the team meeting",
  "remind me every Saturday at 9am to go to football practice",
  "remind me every day at 10pm to lock the door",
  "remind me on Monday at 8:30am to take the car to the garage",
  "remind me every weekday at 7:15am to feed the cat",
  "remind me on 25 March at 7pm about dinner with Priya",
  "/task Write the proposal due Monday",
  "/task Fix the fence",
];

export const FAMILY = [
  request(
    "team meeting got pushed to 3:30",
    moves(/meeting/, "03-11 15:30"),
    change("move", "meeting", "3:30"),
  ),
  request(
    "they're starting the team meeting an hour early",
    moves(/meeting/, "03-11 13:00"),
    change("earlier", "meeting", "an hour"),
  ),
  request("the meeting's been called off, thank god", gone(/meeting/), change("delete", "meeting")),
  request(
    "tomorrow's meeting is actually on Friday",
    moves(/meeting/, "03-12 14:00"),
    change("move", "meeting", "Friday"),
  ),
  request(
    "pitch is flooded so football isn't on this weekend",
    moves(/football/, "03-20 09:00", "03-27 09:00", "04-03 09:00"),
    change("skip", "football", "this weekend"),
  ),
  request(
    "football season ends on 27 March",
    changes(/football/, { times: 3 }),
    change("end", "football", "27 March"),
  ),
  request(
    "coach says football starts at 10 from now on",
    moves(/football/, "03-13 10:00", "03-20 10:00", "03-27 10:00"),
    change("move", "football", "10"),
  ),
  request(
    "10pm is too late for the door, I'm asleep by then. 9:30pm please",
    moves(/door/, "03-10 21:30", "03-11 21:30", "03-12 21:30"),
    change("move", "door", "9:30pm"),
  ),
  request(
    "we got a smart lock so I don't need the door reminder anymore",
    removes(/door/),
    change("delete", "door"),
  ),
  request(
    "the garage can take the car on Wednesday at 9am instead",
    moves(/car/, "03-17 09:00"),
    change("move", "car", "next Wednesday at 9am"),
  ),
  request("I sold the car so the garage thing can go", gone(/car/), change("delete", "car")),
  request(
    "we're away from the 15th to the 19th and the neighbour has the cat",
    moves(/cat/, "03-11 07:15", "03-12 07:15", "03-22 07:15"),
    change("skip", "cat", "15 to 19 March"),
  ),
  request(
    "the cat needs feeding at weekends too",
    moves(/cat/, "03-11 07:15", "03-12 07:15", "03-13 07:15"),
    change("move", "cat", "every day"),
  ),
  request(
    "Priya asked to do dinner a day later",
    moves(/Priya/, "03-26 19:00"),
    change("later", "Priya", "a day"),
  ),
  request(
    "Priya can't make the 25th, we're doing the 27th",
    moves(/Priya/, "03-27 19:00"),
    change("move", "Priya", "27 March"),
  ),
  request(
    "give me an hour's notice for the dinner with Priya",
    changes(/Priya/, { warns: ["03-25 18:00"] }),
    change("warn", "Priya", "1 hour before"),
  ),
  request("proposal's in, sent it ten minutes ago", gone(/proposal/), change("finish", "proposal")),
  request("wrapped up the proposal", gone(/proposal/), change("finish", "proposal")),
  request(
    "I really should have the fence fixed by the end of the month",
    moves(/fence/, "03-31 23:59"),
    change("move", "fence", "end of the month"),
  ),
  request("the fence is finally fixed", gone(/fence/), change("finish", "fence")),
  request(
    "client needs the proposal by Friday now, ugh",
    moves(/proposal/, "03-12 23:59"),
    change("move", "proposal", "Friday"),
  ),
  request(
    "the mechanic can only fit it in at 10:15am",
    moves(/car/, "03-15 10:15"),
    change("move", "car", "10:15am"),
  ),
  request("the cat was sick at 3am", []),
  request("Priya is getting married in June", anyOf([], reminder(/./, ["06-01 09:00"]))),
  request(
    "I should clean the car on Sunday",
    anyOf([], reminder(/./, ["03-14 09:00"]), task(/./, ["03-14 23:59"])),
  ),
  request(
    "the cat has to go to the vet on Friday at 4pm",
    reminder(/vet/i, ["03-12 16:00"]),
    remind("Cat to the vet", "Friday at 4pm"),
  ),
  request(
    "there's another meeting with the bank on Tuesday at 11am",
    reminder(/bank/i, ["03-16 11:00"]),
    remind("Meeting with the bank", "Tuesday at 11am"),
  ),
].map((one) => ({ given: family, ...one }));
