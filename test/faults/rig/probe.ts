import { repeatUntil, until } from "../until.ts";

export const PROBE_CHAT = 99;

/**
 * The next kill would hide a queue that never recovers. So after a fault of the queue, a chat of its
 * own asks the model to start a run, which takes both kinds of job that nothing else rescues.
 */
export async function startProbe({ telegram, model, bot }) {
  const person = telegram.chat({ user: { id: PROBE_CHAT } });
  const plan = (text, args) => model.plan(text, { tool: "manage_schedule", args, spared: true });
  let runs = 0;

  bot.events.on("line", (line) => {
    if (line === "@probe") runs += 1;
  });

  plan("kindly make the probe", { action: "upsert", name: "Probe", jobType: "probe", cron: "0 0 1 1 *" });
  plan("give the probe a try", { action: "run", id: 1 });
  person.say("kindly make the probe");
  await until("the first receipt", () => person.last);

  return (after) => {
    const before = runs;

    return repeatUntil(
      () => person.say("give the probe a try"),
      `the model and schedule runs to work again after ${after}`,
      () => runs > before,
    );
  };
}
