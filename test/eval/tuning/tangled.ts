// Sentences with more in them than one item and one time: reasons, other people's plans, second thoughts.

import { remind } from "../calls.ts";
import { anyOf, changes, maybe, reminder } from "../labels.ts";

const given = [
  "remind me on Thursday at 3pm about the optician",
  "remind me every Monday and Thursday at 6pm to go to pilates",
  "remind me every day at 7am to feed the cat",
  "remind me on Saturday at 2pm about Lena's party",
  "remind me on 22 March at 10am to renew the parking permit",
  "remind me every Friday at 9am to back up the laptop",
  "/task Grade the essays due Friday",
  "/task Pay the electricity bill due 18 March",
];

const request = (text, expect, ...calls) => ({ say: [text], expect, calls });
const about = (...labelled) => ({ given, ...request(...labelled) });
const moves = (title, ...next) => changes(title, { next });
const rings = (...next) => reminder(/./, next, { nag: () => true });
const ahead = (warning, event) => anyOf(rings(warning), reminder(/./, [event], { warns: [warning] }));
const unclear = (text, ...calls) => ({ ...request(text, undefined, ...calls), asks: true });

const abroad = (language, text, expect, ...tempting) => ({ ...request(text, expect), language, tempting });

export const TANGLED = [
  about("Lena's mum cancelled the clown, the kids will be gutted"),
  about("the cat has finished all the tuna"),
  about("I dropped my laptop, it seems fine though"),
  about("my sister quit pilates but I love it"),
  about("the optician said I don't need new glasses"),
  about("got rid of the old cat bed at last"),
  about("electricity was off for two hours this morning"),
  about("Lena actually turns six on Sunday"),
  about("the students handed in their essays"),
  about("please buy cat litter on Saturday", maybe(rings("03-13 09:00"))),
  about(
    "can you get me to wrap Lena's present on Friday at 8pm",
    rings("03-12 20:00"),
    remind("Wrap Lena's present", "Friday at 8pm"),
  ),
  about("the laptop will be delivered on Monday at 11am", maybe(rings("03-15 11:00"))),
  about("the optician is closed until Monday"),
  about(
    "I have to leave work at 2pm now to get to the optician",
    maybe(anyOf(rings("03-11 14:00"), rings("03-10 14:00"))),
  ),
  about(
    "optician offered Friday at 10am or Monday at 4pm, I took the first",
    moves(/optician/, "03-12 10:00"),
  ),
  about("they wanted to move the optician to Friday and I said no"),
  about("move the party to the day after", moves(/party/, "03-14 14:00")),
  about("push the optician to Thursday week", moves(/optician/, "03-18 15:00")),
  about("the party moved to Sunday, an hour later than before", moves(/party/, "03-14 15:00")),
  about(
    "pilates is cancelled for the rest of the month",
    moves(/pilates/, "04-01 18:00", "04-05 18:00", "04-08 18:00"),
  ),
  about("put the permit two days before the party", moves(/permit/, "03-11 10:00")),
  about("the essays are done apart from the last three"),
  about("I thought I had paid the electricity bill"),
  about("from April pilates is at 7pm"),
  about(
    "Monday pilates is now at 7pm, Thursday stays",
    moves(/pilates/, "03-11 18:00", "03-15 19:00", "03-18 18:00"),
  ),
  request(
    "my train leaves at 6:40pm and it takes 25 minutes to walk there, ping me when I should go",
    ahead("03-10 18:15", "03-10 18:40"),
  ),
  request("the exam is on 19 March, nudge me the weekend before to revise", rings("03-13 09:00")),
  request("ping me at 4pm, no wait, 5pm, to ring the school", rings("03-10 17:00")),
  request(
    "I saw the dentist on Monday and need a nudge in six months to rebook",
    anyOf(rings("09-10 12:00"), rings("09-10 09:00"), rings("09-08 09:00")),
  ),
  unclear("the shop shuts at 6pm so poke me well before that about stamps"),
  request("bread goes in at 3pm, shout 40 minutes after that", rings("03-10 15:40")),
  request("I'm off on Friday, ping me at 10am on my first day back to do the rota", rings("03-15 10:00")),
  request(
    "nudge me every day at 9am to stretch, weekends excluded",
    rings("03-11 09:00", "03-12 09:00", "03-15 09:00"),
  ),
  request("the webinar is on Friday at 2pm in New York, ping me when it starts", rings("03-12 20:00")),
  unclear("Sam lands on Friday at 5pm, give me a shout in good time to fetch him"),
  request("poke me at 8pm about the bins, and the same again tomorrow", [
    rings("03-10 20:00"),
    rings("03-11 20:00"),
  ]),
  abroad(
    "de",
    "erinnere mich 2 Stunden vor dem Flug am Freitag um 18:00",
    ahead("03-12 16:00", "03-12 18:00"),
    remind("Flug", "Friday at 16:00"),
    remind("Flug", "Friday at 18:00"),
  ),
  abroad(
    "es",
    "la cita es el viernes a las 17:00, avísame una hora antes",
    ahead("03-12 16:00", "03-12 17:00"),
    remind("cita", "Friday at 17:00"),
  ),
  abroad(
    "fr",
    "rappelle-moi la veille de mon rendez-vous de vendredi à 15h",
    rings("03-11 15:00"),
    remind("rendez-vous", "Friday at 15:00"),
  ),
  abroad(
    "it",
    "ricordami ogni primo lunedì del mese alle 18:00 la riunione",
    rings("04-05 18:00", "05-03 18:00", "06-07 18:00"),
    remind("riunione", "every Monday at 18:00"),
  ),
  about("pilates was cancelled last week and I really missed it"),
  about("I nearly cancelled the optician"),
  about("Lena wants to cancel the party, I'm talking her out of it"),
  about("is the party still on Saturday or did it move to Sunday"),
  about("the optician could do Friday at 11am but I can't"),
  about("I'll delete the optician one myself later"),
  about(
    "I need the essays done by tonight or I'm in trouble",
    maybe(changes(/essays/, { next: () => true })),
  ),
  about("laptop's done for, the screen is black"),
  about("they moved the party to the garden"),
  about("the optician used to be on Monday, they changed it ages ago"),
  about("stop, I haven't even fed the cat"),
  about("cancel the cake for Lena's party"),
  about("the essays are now in my bag, ready for Thursday"),
  about("move the optician to Friday at 4pm. Actually no, leave it"),
  about("move the optician to Friday, or Monday if that's full"),
  about(
    "move pilates to 7pm next week only",
    maybe(moves(/pilates/, "03-11 18:00", "03-15 19:00", "03-18 19:00")),
  ),
  about("make the party an hour shorter"),
  about("the optician is now at 4pm and the party at 3pm", [
    moves(/optician/, "03-11 16:00"),
    moves(/party/, "03-13 15:00"),
  ]),
  about("swap the optician and the party", [moves(/optician/, "03-13 14:00"), moves(/party/, "03-11 15:00")]),
  about(
    "skip pilates on Monday but not Thursday",
    moves(/pilates/, "03-11 18:00", "03-18 18:00", "03-22 18:00"),
  ),
  about("the permit runs out on 25 March actually, so give me a week", maybe(moves(/permit/, "03-18 10:00"))),
  about("put the parking permit on the 24th, oops I mean the 26th", moves(/permit/, "03-26 10:00")),
  about("I'll feed the cat at 9am on weekends", maybe(rings("03-13 09:00", "03-14 09:00", "03-20 09:00"))),
  about("paid half the electricity bill"),
  request("not tomorrow but the day after, ping me at 3pm about the rota", rings("03-12 15:00")),
  request("the play is on Saturday. Tickets need collecting, so nudge me at 1pm", rings("03-13 13:00")),
  request("my shift ends at 10pm, poke me halfway through the evening to eat", maybe(rings("03-10 20:00"))),
  request(
    "give me a nudge at 9am on Monday and Tuesday about the skip hire",
    anyOf([rings("03-15 09:00"), rings("03-16 09:00")], rings("03-15 09:00", "03-16 09:00")),
  ),
  request("I need a shout about the oven at 6pm, and once more 20 minutes on", [
    rings("03-10 18:00"),
    rings("03-10 18:20"),
  ]),
  request(
    "guests arrive at 7pm and the roast needs 2 hours, tell me when to put it in",
    ahead("03-10 17:00", "03-10 19:00"),
  ),
  unclear("the plumber came on Monday at 3pm and I still owe him, don't let me forget"),
  unclear("ping me about the lottery, just not on Friday"),
  unclear("I can't talk at 3pm so poke me about Gran some other time"),
  request(
    "we fly on 2 April, give me a shout a fortnight out to get euros",
    ahead("03-19 09:00", "04-02 09:00"),
  ),
  request("Ben's recital was moved from Friday to Sunday at 4pm, put that in for me", rings("03-14 16:00")),
  abroad(
    "de",
    "erinnere mich morgen um 15:00 und dann stündlich an die Tropfen",
    maybe(rings("03-11 15:00")),
    remind("Tropfen", "tomorrow at 15:00"),
  ),
  abroad(
    "es",
    "recuérdame el viernes no, el sábado a las 18:00 lo del pan",
    rings("03-13 18:00"),
    remind("pan", "Friday at 18:00"),
  ),
  abroad(
    "ru",
    "напомни за час о встрече завтра в 16:00",
    ahead("03-11 15:00", "03-11 16:00"),
    remind("встрече", "tomorrow at 16:00"),
  ),
  abroad(
    "fr",
    "rappelle-moi vendredi en huit à 14h de payer la cantine",
    rings("03-19 14:00"),
    remind("payer la cantine", "Friday at 14:00"),
  ),
  abroad(
    "nl",
    "herinner me morgen om half 3 's middags aan de tandarts",
    rings("03-11 14:30"),
    remind("tandarts", "tomorrow at 3pm"),
  ),
];
