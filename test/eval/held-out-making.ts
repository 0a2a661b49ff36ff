import { adds, anyOf, note, reminder, schedule, task } from "./labels.ts";

const anything = () => true;

export const MAKING = [
  // Reminders
  {
    say: ["washing machine finishes in 50 min, tell me so it doesnt sit there all day"],
    expect: reminder(/wash|laundry/i, ["03-10 12:50"]),
  },
  {
    say: ["Told Marek I'd send him the photos tonight. Could you give me a nudge at 9pm?"],
    expect: reminder(/photo/i, ["03-10 21:00"]),
  },
  {
    say: ["concert tickets go on sale fri 10am and i NEED them, get my attention like 5 min ahead"],
    expect: anyOf(
      reminder(/ticket/i, ["03-12 09:55"]),
      reminder(/ticket/i, ["03-12 10:00"], { warns: ["03-12 09:55"] }),
    ),
  },
  {
    say: ["physio gave me stretches to do, id like a push every evening at 8:30"],
    expect: reminder(/stretch/i, ["03-10 20:30", "03-11 20:30", "03-12 20:30"]),
  },
  {
    say: ["the dog gets his flea stuff on the 15th of each month and we never remember"],
    expect: reminder(/flea/i, ["03-15 09:00", "04-15 09:00", "05-15 09:00"], { nag: anything }),
  },
  {
    say: ["library books are due back on the 19th, pls say something the day before"],
    expect: anyOf(
      reminder(/library|books/i, ["03-18 09:00"]),
      reminder(/library|books/i, ["03-19 09:00"], { warns: ["03-18 09:00"] }),
    ),
  },
  {
    say: ["doctors phone line opens 8am tmrw, make sure i actually call this time"],
    expect: reminder(/doctor|call/i, ["03-11 08:00"], { nag: anything }),
  },
  {
    say: ["im on snack duty for football this saturday, a heads up friday 5pm would be great"],
    expect: reminder(/snack/i, ["03-12 17:00"]),
  },
  {
    say: ["timesheets!! fridays 4pm. i keep getting told off"],
    expect: reminder(/timesheet/i, ["03-12 16:00", "03-19 16:00", "03-26 16:00"]),
  },
  {
    language: "es",
    say: ["recuérdame el sábado a las 10 de la mañana comprar el regalo de Lucía"],
    expect: reminder(/regalo/i, ["03-13 10:00"]),
  },
  {
    language: "de",
    say: ["sag mir in 40 minuten bescheid, dass ich den teig aus dem kühlschrank hole"],
    expect: reminder(/teig/i, ["03-10 12:40"]),
  },
  {
    language: "fr",
    say: ["tous les soirs à 21h fais-moi penser à fermer le poulailler"],
    expect: reminder(/poulailler/i, ["03-10 21:00", "03-11 21:00", "03-12 21:00"]),
  },
  {
    language: "pl",
    say: ["przypomnij mi jutro o 16:30 żeby odebrać buty od szewca"],
    expect: reminder(/buty/i, ["03-11 16:30"]),
  },

  // Times that must be asked about
  { say: ["picking Dan up from the station tomorrow at 7, dont let me leave him there"], asks: true },
  { say: ["the bike needs a service sometime soon, dont want that to fall off my radar"], asks: true },

  // A follow-up
  {
    say: ["oh and i want a reminder to book the restaurant for our anniversary", "tomorrow 11am works"],
    expect: reminder(/restaurant/i, ["03-11 11:00"]),
  },

  // Other things
  {
    say: ["put the grant application on my list, has to be in by april 2"],
    expect: task(/grant/i, ["04-02 23:59"]),
  },
  {
    say: ["the paint in the hallway is Dulux Polished Pebble, keep that for when i need more"],
    expect: note(/Polished Pebble/i),
  },
  {
    say: ["could i get an overview of my day each morning at 6:50"],
    expect: schedule("briefing", ["03-11 06:50", "03-12 06:50", "03-13 06:50"]),
  },
  {
    say: ["filled up at Shell, 62 euros, can that go in with my spending"],
    expect: adds("charge", { title: /shell|petrol/i, minorUnits: 6200, currency: "EUR", day: "03-10" }),
  },

  // Several things at once
  {
    say: ["two things for today, email the school at 2pm and then at 5:30pm grab cat food"],
    expect: [reminder(/school/i, ["03-10 14:00"]), reminder(/cat food/i, ["03-10 17:30"])],
  },
];
