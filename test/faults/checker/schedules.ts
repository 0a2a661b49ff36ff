import { wallRange } from "./timeline.ts";

const MINUTE = 60_000;

const clockTime = (at) => new Date(at).toISOString().slice(11, 19);

/** Every minute from the receipt on needs its message, or a reason in the run history. */
export function checkSchedule({ request, receipt, of }, { log, figures, report }) {
  const history = log.history.filter(({ tag }) => tag === request.tag);
  const outputs = of("output");
  const outputOf = (run) => outputs.find(({ message }) => message.id === run.messageId);

  if (receipt.times.length === 0) report("unanswered", "its receipt does not show its times");

  for (let dueAt = receipt.times[0]; dueAt <= log.settledAt; dueAt += MINUTE) {
    const [run, another] = history.filter((candidate) => candidate.dueAt === dueAt);
    const when = clockTime(dueAt);

    // The last one came after the last fault, so only a faulty plugin has an excuse.
    const mustArrive = !request.faulty && dueAt + MINUTE > log.settledAt;

    if (another) report("twice", `it ran twice for ${when}`);

    if (run && outputOf(run)) figures.runsDelivered += 1;
    else if (run && isExplained(run, history) && !mustArrive) figures.runsExplained += 1;
    else report("lost", `nothing came for ${when}; the history says ${JSON.stringify(run)}`);
  }

  for (const output of outputs) {
    const run = history.find((candidate) => outputOf(candidate) === output);
    const early = (run?.dueAt ?? receipt.times[0]) - wallRange(log.steps, request, output.message).highest;

    if (early > 0) report("early", `it came ${early} ms early`);
    if (run) continue;

    if (output.inFlight) figures.repeats += 1;
    else report("repeated", `message ${output.message.id} belongs to no run`);
  }
}

function isExplained(run, history) {
  if (["skipped", "failed", "retrying"].includes(run.status)) return Boolean(run.reason);

  // An output that waited gives way to a later one.
  return (
    run.delivery === "cancelled" &&
    history.some((later) => later.dueAt > run.dueAt && later.delivery === "sent")
  );
}
