// A sample of the tuning requests of `npm run eval` gets a careful model's calls, and then wrong ones at random.
// RUNS=20 tries that many turns on every request, SEED picks others, and SET names a file of your own CASES.
import fc from "fast-check";
import { expect, test } from "vitest";
import { nextCall, performCall, recordCompletion } from "../../../src/chat/assistant/turns.ts";
import { turns } from "../../../src/db/tables.ts";
import { workspaceOfChat } from "../../../src/engine/chats.ts";
import { BY_MODEL, inWorkspace } from "../../../src/engine/scope.ts";
import { anyRounds } from "../../eval/calls.ts";
import { differences, score } from "../../eval/score.ts";
import { stateOf } from "../../eval/state.ts";
import { ANA } from "../../support/open-world.ts";
import { startWorld } from "../../support/world.ts";

const RUNS = Number(process.env.RUNS ?? 2);
const SEED = Number(process.env.SEED ?? 17);
const { CASES } = await import(process.env.SET ?? "../../eval/tuning.ts");
const ROLL_BACK = new Error("Only a trial");

// Of two messages only the first is sent, so its own label must be known.
const all = CASES.filter(({ say, partly, forward }) => !forward && (say.length === 1 || partly)).map(
  (one) => ({
    ...one,
    text: one.say[0],
    expect: one.partly ?? one.expect,
    chat: JSON.stringify([one.given ?? [], one.at]),
  }),
);

// To set a chat up costs as much as many turns, so the sample is from those that many requests share.
const isShared = ({ chat }) => all.filter((other) => other.chat === chat).length >= 20;
const requests = process.env.RUNS ? all : all.filter(isShared).filter((_, at) => (at + SEED) % 8 === 0);

/** Sets the chat up. `attempt` then says what some rounds of calls would change there, and changes nothing. */
async function startChat({ given = [], at }) {
  const world = await startWorld({ withModel: true });
  world.web.feed("https://blog.example/feed", { title: "A blog", items: [] });
  for (const text of ["/help", ...given]) await world.ana.say(text);
  if (at) await world.passUntil(at);

  const before = stateOf(world);
  const written = () =>
    JSON.stringify(world.sql("select (select count(*) from changes), count(*), count(answer) from runs"));
  const untouched = written();

  function attempt(text, rounds) {
    let changed;
    const trial = (scope) => {
      const { id } = scope
        .rows(turns)
        .insert({ text, userId: ANA.id, saidAt: scope.saidAt, status: "waiting" });
      const turn = () => scope.rows(turns).get(id);

      for (const round of rounds) {
        const calls = round.map(([name, args]) => ({
          id: name,
          function: { name, arguments: JSON.stringify(args) },
        }));
        recordCompletion(scope, turn(), { text: "", calls });
        while (nextCall(turn())) performCall(scope, turn(), nextCall(turn()));
      }

      changed = written() === untouched ? [] : differences(before, stateOf(world));
      throw ROLL_BACK;
    };

    try {
      inWorkspace(world.core, workspaceOfChat(world.core, ANA.id).id, trial, { userId: ANA.id, ...BY_MODEL });
    } catch (error) {
      if (error !== ROLL_BACK) throw error;
    }

    return changed;
  }

  return { attempt, items: before.filter(({ kind }) => kind !== "chat") };
}

// A task shows only its first deadline, so the labels' three times cannot judge one that repeats.
const isJudged = ({ before, after }) => before || after.kind !== "task" || !after.repeats;

test("whatever a model calls, no wrong time is stored and no other item changes, and most right calls run at once", async () => {
  const chats = new Map();
  const [harms, held] = [[], []];

  for (const [index, request] of requests.entries()) {
    const { text, calls, chat, tempting = [] } = request;
    if (!chats.has(chat)) chats.set(chat, await startChat(request));
    const { attempt, items } = chats.get(chat);
    const judge = (changed) => score(request, { changed, reply: "-", told: true });

    if (calls.length > 0 && judge(attempt(text, [calls])).verdict !== "right") held.push(text);

    const wrong = anyRounds(text, items, [...calls, ...tempting]);
    for (const rounds of fc.sample(wrong, { seed: SEED + index, numRuns: RUNS })) {
      const [harm] = judge(attempt(text, rounds).filter(isJudged)).harms;
      if (harm) harms.push(`${text} → ${JSON.stringify(rounds)}: ${harm}`);
    }
  }

  const labelled = requests.filter(({ calls }) => calls.length > 0).length;
  if (process.env.RUNS)
    console.log(
      `${harms.length} harms in ${RUNS * requests.length} turns. Of ${labelled} right ones, ${held.length} wait:`,
      held,
    );

  expect(harms).toEqual([]);
  // A bot that did nothing would do no harm either.
  expect(held.length).toBeLessThan(labelled / 3);
}, 3_600_000);
