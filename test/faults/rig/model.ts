import { calls, says, startOpenAi } from "../../stand-ins/openai.ts";

const SUBJECT = /\bsub[b-df-hj-np-tv-xz]{4}\b/;

export const subjectIn = (text) => SUBJECT.exec(text)?.[0];

/** A model that makes the call that was planned for each message, unless a fault is armed. */
export async function startModel() {
  const server = await startOpenAi();
  const plans = new Map();
  let armed;

  server.fallback = ({ messages, tools }) => {
    const said = messages.findLast(({ role }) => role === "user").content;
    const [words, plan] = (tools && [...plans].find(([text]) => said.includes(text))) || [];

    // The client tries a failed request again, so a fault stays until it has been met `times` times.
    if (armed?.times > 0 && !plan?.spared) {
      armed.times -= 1;
      return armed.answer(words ?? subjectIn(said) ?? "");
    }

    if (messages[0].content.includes("private podcast")) return says(`This is ${subjectIn(said)}.`);
    // After a refused call, the bot asks once more.
    if (said.startsWith("Not all of it is done")) return says("OK");
    if (!plan) return says("Here is what you noted.");
    return messages.at(-1).role === "tool" ? says("OK") : calls(plan.tool, plan.args);
  };

  return {
    server,
    plan: (text, plan) => plans.set(text, plan),

    /** Returns a function that tells whether the fault has struck. */
    arm(answer, times) {
      const fault = { answer, times };
      armed = fault;

      return () => fault.times === 0;
    },
  };
}
