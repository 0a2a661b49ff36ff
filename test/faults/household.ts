import { setTimeout as sleep } from "node:timers/promises";
import { tagFor } from "./tags.ts";
import { until } from "./until.ts";

const MINUTE = 60_000;

const PAT = { id: 800, first_name: "Pat" };
const QUIN = { id: 801, first_name: "Quin" };

export function openHousehold(telegram) {
  const chats = [PAT, QUIN].map((user) => telegram.chat({ user }));

  return [...chats, ...[PAT, QUIN].map((user) => telegram.chat({ user, id: -400, type: "group" }))];
}

/** Quin agrees to Pat's reminders and alerts, before the first fault. */
export async function setUpHousehold({ household: [pat, quin, , quinAtHome] }) {
  if (!pat) return;

  quin.say("/start");
  quinAtHome.say("/help");
  await until("Quin's chats", () => quin.last && quinAtHome.last);

  for (const words of [
    "remind Quin in 300 days to rest",
    "remind me in 300 days to rest, tell Quin if I forget",
  ]) {
    pat.say(words);
    await until("a request to agree", () => quin.last.text.includes("would like"));
    quin.press("Agree", quin.last);
    await until("the agreement", () => !quin.last.text.includes("would like"));
  }
}

/** Rings for someone in a group, rings in another's chat, and rings that raise an alert or must not. */
export async function runHousehold({ household, arrivals, log, stamp }, gap, random, isOver) {
  const [pat, quin, patAtHome] = household;
  if (!pat) return;

  const clause = (minutes) => ` and tell Quin if I haven't after ${minutes} min`;
  const mix = [
    { kind: "sent", by: pat, opening: "remind Quin", ringsIn: quin },
    { kind: "unanswered", by: pat, opening: "remind me", ringsIn: pat, minutes: 1 },
    { kind: "answered", by: pat, opening: "remind me", ringsIn: pat, minutes: 10 },
    { kind: "assigned", by: patAtHome, opening: "/remind Quin", ringsIn: patAtHome },
  ];

  // Pat answers some at once, and the others only once Quin has been told.
  arrivals.on("message", ({ text, isEdit }) => {
    for (const one of isEdit ? [] : log.crossings) {
      const isTime = one.kind === "answered" ? /^(⏰|🌙)/.test(text) : /^(🚨|⚠️ I can’t tell)/.test(text);
      if (!one.wait || one.answer || !isTime || !text.includes(one.tag)) continue;

      one.answer = stamp();
      setImmediate(() => pat.say(`/done water ${one.tag}`));
    }
  });

  for (let turn = 0; !isOver(); turn++) {
    const { kind, by, opening, ringsIn, minutes } = mix[turn % mix.length];
    const tag = tagFor("hom", log.crossings.length);
    const seconds = random.between(2, 30);
    const times = { delay: seconds * 1000, wait: minutes && minutes * MINUTE };

    log.crossings.push({
      tag,
      kind,
      chatId: by.id,
      ringsIn: ringsIn.id,
      otherId: quin.id,
      ...times,
      ...stamp(),
    });
    by.say(`${opening} in ${seconds} seconds to water ${tag}${minutes ? clause(minutes) : ""}`);
    await sleep(gap);
  }
}
