import { VERDICTS } from "./checker/index.ts";

const count = (items, test) => items.filter(test).length;
const faults = (pattern) => (trial) => count(trial.log.faults, ({ kind }) => pattern.test(kind));

const ROWS = {
  Seconds: ({ seconds }) => seconds,
  Requests: ({ log }) => log.requests.length,
  "  with a receipt": ({ figures }) => figures.receipts,
  "  refused, as the model failed": ({ figures }) => figures.refusals,
  "Done, Snooze and Undo presses": ({ log }) => log.presses.length,
  Reminders: ({ figures }) => figures.reminders,
  "  in groups and topics": ({ figures }) => figures.inGroups,
  "  moved or skipped by name": ({ figures }) => figures.changes,
  "  warnings delivered": ({ figures }) => figures.warnings,
  "  rings delivered": ({ figures }) => figures.rings,
  "  repeats collapsed into a later ring": ({ figures }) => figures.collapsed,
  "Rings for another, or with an alert": ({ figures }) => figures.crossings,
  "  alerts delivered": ({ figures }) => figures.alerts,
  "Schedule runs delivered": ({ figures }) => figures.runsDelivered,
  "Schedule runs explained instead": ({ figures }) => figures.runsExplained,
  "Feed entries saved and mentioned": ({ figures }) => figures.entries,
  "Links read, on a site that fails": ({ figures }) => figures.links,
  "Price drops told by a watch": ({ figures }) => figures.priceDrops,
  "Calendar events rung": ({ figures }) => figures.eventRings,
  "  moves and cancellations told": ({ figures }) => figures.eventChanges,
  "Rule firings": ({ figures }) => figures.firings,
  "Episodes delivered": ({ log }) =>
    new Set(
      log.messages
        .filter(({ audio }) => audio)
        .map(({ chatId, buttons }) => `${chatId} ${buttons[0]?.callback_data}`),
    ).size,
  "  stories and notes in them": ({ figures }) => figures.heard,
  "  explained, then sent with Play": ({ log }) => log.replays.length,
  "Retry presses after a failure": ({ log }) => log.retries.length,
  Faults: faults(/./),
  "  kill -9": faults(/^kill-/),
  "  queue": faults(/^(queue|redis)-/),
  "  full disk": faults(/^full-disk/),
  "  Telegram": faults(/^telegram-/),
  "  redelivered updates": faults(/^update-/),
  "  model": faults(/^model-/),
  "  plugin": faults(/^plugin-/),
  "  groups": faults(/^group-/),
  "  sites": faults(/^site-/),
  "  uploads": faults(/^upload-/),
  "  clock steps": faults(/^clock-/),
  "Repeats of a send in flight (allowed)": ({ figures }) => figures.repeats,
  "Speech under way, asked again (allowed)": ({ figures }) => figures.speechRepeats,
  "Sends over the flood limit, then retried": ({ log }) => log.slowedDown,
  ...Object.fromEntries(
    Object.entries(VERDICTS).map(([verdict, label]) => [
      label,
      ({ violations }) => count(violations, (violation) => violation.verdict === verdict),
    ]),
  ),
};

export function table(trials) {
  const line = (label, cells) => label.padEnd(42) + cells.map((cell) => String(cell).padStart(10)).join("");
  const heading = line(
    "",
    trials.map(({ queue }) => queue),
  );

  return [heading, ...Object.entries(ROWS).map(([label, figure]) => line(label, trials.map(figure)))].join(
    "\n",
  );
}

/** A few of each verdict, since one bug tends to cause many. */
export function examples({ queue, violations }) {
  return Object.keys(VERDICTS).flatMap((verdict) =>
    violations
      .filter((violation) => violation.verdict === verdict)
      .slice(0, 5)
      .map(({ detail }) => `${queue}, ${verdict}: ${detail}`),
  );
}
