import { checkOne } from "./copies.ts";
import { checkCrossing } from "./crossings.ts";
import { checkEvent } from "./events.ts";
import { readMessage } from "./read.ts";
import { checkReminder } from "./reminders.ts";
import { checkClockRule } from "./rules.ts";
import { checkSchedule } from "./schedules.ts";
import { checkSubject } from "./subjects.ts";
import { sendsInFlight } from "./timeline.ts";
import { checkPrice } from "./watches.ts";

export const VERDICTS = {
  unanswered: "Requests or presses with no answer",
  lost: "Lost",
  early: "Early",
  twice: "Made twice",
  repeated: "Repeats with no send in flight",
  respoken: "Finished speech paid for twice",
  unwanted: "Sent unasked, or to the wrong place",
  stuck: "Failures to recover",
  exited: "Exits of its own",
  corrupt: "Failed integrity checks",
  leaked: "Secrets in the log",
  refused: "Calls that a service would refuse",
};

/** Judges a run from its log alone. Nothing in this folder imports the product. */
export function check(log) {
  const violations = [];
  const figures = {
    receipts: 0,
    refusals: 0,
    reminders: 0,
    inGroups: 0,
    changes: 0,
    warnings: 0,
    crossings: 0,
    alerts: 0,
    eventRings: 0,
    eventChanges: 0,
    priceDrops: 0,
    rings: 0,
    collapsed: 0,
    runsDelivered: 0,
    runsExplained: 0,
    repeats: 0,
    entries: 0,
    links: 0,
    firings: 0,
    heard: 0,
    speechRepeats: 0,
  };

  const inFlight = sendsInFlight(log);
  // A later page of a flood is an edit, and was in flight if its message was.
  const wasInFlight = (message) =>
    inFlight.has(message) ||
    (message.isEdit &&
      [...inFlight].some(({ chatId, id }) => chatId === message.chatId && id === message.id));
  const items = log.messages.flatMap((message) =>
    readMessage(message).map((item) => ({ ...item, message, inFlight: wasInFlight(message) })),
  );

  const about = (name) => ({
    log,
    inFlight,
    figures,
    report: (verdict, detail) => violations.push({ verdict, detail: `${name}: ${detail}` }),
  });

  for (const request of log.requests) {
    const own = items.filter(({ tag }) => tag === request.tag);

    checkRequest(request, own, about(`${request.kind} ${request.tag}`));
  }
  for (const subject of log.subjects) checkSubject(subject, about(`${subject.kind} ${subject.tag}`));
  for (const one of log.crossings ?? []) checkCrossing(one, about(`${one.kind} ${one.tag}`));
  for (const price of log.prices ?? [])
    checkPrice(price, about(`the price ${price.value} of chat ${price.chatId}`));
  for (const event of log.events ?? []) checkEvent(event, about(`${event.kind} event ${event.tag}`));
  for (const rule of log.clockRules) checkClockRule(rule, about(`the clock rule of chat ${rule.chatId}`));
  for (const group of log.groups) checkGroup(group, about(`group ${group.chatId}`));

  return { figures, violations: [...violations, ...checkProcess(log)] };
}

function checkRequest(request, items, context) {
  const { log, figures, report } = context;
  const distinct = withoutCopies(items, context);
  const of = (type) => distinct.filter((item) => item.type === type);
  const presses = log.presses.filter(({ tag }) => tag === request.tag);
  const [receipt, ...more] = of("receipt");

  if (items.some(({ message }) => message.chatId !== request.chatId))
    report("unwanted", "it reached another chat");
  if (items.some(({ message }) => message.topicId !== request.topicId))
    report("unwanted", "it reached another topic");
  for (const { kind } of presses)
    if (of(kind).length === 0) report("unanswered", `${kind} was pressed in vain`);

  if (!receipt) {
    // Only the model may fail a request: the others are plain, and must simply work.
    if (!request.byModel || of("refusal").length === 0) report("unanswered", "it got no receipt");
    else if (of("ring").length + of("output").length > 0) report("unwanted", "it was refused, yet it came");
    else figures.refusals += 1;
    return;
  }

  // The bot merges a request that it already has, which would hide a replay but for the wording.
  if (more.length > 0 || receipt.merged)
    report("twice", `it got ${JSON.stringify((more[0] ?? receipt).message.text)}`);
  figures.receipts += 1;

  if (request.kind === "schedule") checkSchedule({ request, receipt, of }, context);
  else if (request.kind !== "note") checkReminder({ request, receipt, of, presses }, context);
}

/** An upgrade must leave one chat, with the settings that it had. */
function checkGroup({ chatId, zone }, context) {
  const stored = context.log.stored.chats.filter((chat) => chat.chatId === chatId);

  checkOne("stored chat", stored, context);
  if (stored.some((chat) => chat.zone !== zone)) context.report("lost", "its time zone is gone");
}

/** Each copy needs the one before it to have been in flight at a fault. */
function withoutCopies(items, { figures, report }) {
  const distinct = [];

  for (const item of items) {
    const first = item.key && distinct.find(({ key }) => key === item.key);
    // Turning a page shows a ring again, but sends nothing.
    if (first && item.message.isEdit) continue;

    if (!first) distinct.push({ ...item, copies: [item] });
    else if (first.copies.at(-1).inFlight) figures.repeats += 1;
    else report("repeated", `its ${item.type} came again in message ${item.message.id}`);

    if (first) first.copies.push(item);
  }

  return distinct;
}

function checkProcess({ stuck, exits, integrity, output, secrets, rejections }) {
  const found = {
    stuck,
    exited: exits.map(({ code, lastWords }) => `with ${code}, after:\n${lastWords}`),
    corrupt: integrity === "ok" ? [] : [integrity],
    leaked: output.filter((line) => secrets.some((secret) => line.includes(secret))),
    refused: rejections,
  };

  return Object.entries(found).flatMap(([verdict, details]) =>
    details.map((detail) => ({ verdict, detail })),
  );
}
