// Readers of messages that stand by themselves.

import { phrase } from "../../base/text/t.ts";
import { bareLinksIn, linkIn, linksUnderHeading } from "../../base/text/tags.ts";
import { folded } from "../../base/text/words.ts";
import * as pack from "../index.ts";
import type { NamedItem } from "../intent.ts";
import { withoutDaysOff } from "./calendars.ts";
import { afterRing } from "./follow-ups.ts";
import type { Reader, Situation } from "./situation.ts";

/** "Every morning send me a digest of my music notes" is no reminder to do that. */
export function namesJob(text: string, jobs: Situation["jobs"]): boolean {
  return jobs.some(({ words }) => words.some((word) => folded(text).includes(word)));
}

/** "Remind me…", understood in full. */
export const clearReminder: Reader = (text, situation) => {
  const lines = situation.reminders();
  const first = lines[0]?.reading;
  if (!first?.cued || lines.some(({ reading }) => reading.kind === "unclear")) return null;

  // "Remind me again in an hour" is about the ring before it.
  return (pack.pointsAtRing(first.title) && afterRing(text, situation)) || { kind: "remind", lines };
};

/** Text that only starts with a time and, with no model to read it, a request that is not understood in full. */
export const otherReminder: Reader = (
  _text,
  { reminders, hasModel, hasSubject, jobs, modelAwaitsAnswer },
) => {
  const lines = reminders();
  const first = lines[0]?.reading;
  if (!first) return null;
  if (first.cued) return hasModel ? null : { kind: "remind", lines };

  const isDoubtful =
    lines.some(({ reading }) => reading.kind === "unclear") ||
    (first.title === "" && !hasSubject()) ||
    namesJob(first.title, jobs) ||
    pack.addressesBot(first.title) ||
    modelAwaitsAnswer();

  return isDoubtful ? null : { kind: "remind", lines };
};

/** "Task: …" or "add a task to …". A model reads the second kind better, so it gets those. */
export const newTask: Reader = (text, { hasModel }) => {
  const task = pack.taskTextIn(text);

  return task !== null && (pack.isLabelledTask(text) || !hasModel)
    ? { kind: "command", name: "task", text: task }
    : null;
};

export const doneByNumber: Reader = (text) => {
  const numbers = pack.doneNumbersIn(text);

  return numbers ? { kind: "command", name: "done", text: numbers } : null;
};

export const charges: Reader = (text, situation) => {
  const plain = pack.readCharges(text, false);
  const read = plain ?? pack.readCharges(pack.withAmountFirst(text), false) ?? [];
  const paid = paidFor(read, situation);

  // A number after the name is an amount only for something that is to be paid: "paid invoice 12" has none.
  if (plain || paid.length > 0)
    return { kind: "spend", charges: read, finishes: paid.filter(({ awaitsDone }) => awaitsDone) };

  const reason = situation.hasModel ? null : pack.whyNoCharge(text, false);
  return reason && { kind: "refuse", reason };
};

/** "Paid rent 450" also says that "pay rent" is done. */
function paidFor(read: pack.TypedCharge[], { itemsNamed }: Situation): NamedItem[] {
  return read.flatMap(({ merchant }) => {
    const { fitting, isWhole } = itemsNamed(merchant, pack.isPayment);

    return isWhole && fitting.length === 1 ? fitting : [];
  });
}

export const stopPodcast: Reader = (text) => (pack.asksToStopPodcast(text) ? { kind: "stopPodcast" } : null);

export const schedule: Reader = (whole, { context, jobs, calendars }) => {
  const { text = whole, exceptDuring } = withoutDaysOff(whole, calendars.daysOffNamed) ?? {};
  const podcast = pack.podcastRequest(text);
  const jobWords = podcast?.jobWords ?? Object.fromEntries(jobs.map(({ type, words }) => [type, words]));
  const reading = pack.readScheduleRequest(podcast?.text ?? text, context, jobWords);
  if (!reading || reading.kind === "unclear") return null;

  const { jobType } = reading;
  if (podcast && !jobs.find(({ type }) => type === jobType)?.findsStories) return null;

  return {
    kind: "schedule",
    jobType,
    config: podcast?.config,
    ...(exceptDuring && { exceptDuring }),
    reading,
  };
};

/** A request for a podcast that was not understood must not become a reminder to make one. */
export const unreadPodcast: Reader = (text, { isTyped, reminders, hasModel }) => {
  const [line] = reminders();
  if (!isTyped || line?.reading.cued || !pack.asksForPodcast(text, line !== undefined)) return null;

  return { kind: hasModel ? "unread" : "unreadPodcast" };
};

export const memory: Reader = (text) => {
  const fact = pack.memoryIn(text);

  return fact ? { kind: "remember", text: fact } : null;
};

export const note: Reader = (text) => {
  const words = pack.noteIn(text);

  return words ? { kind: "command", name: "note", text: words } : null;
};

export const noteSearch: Reader = (text) => {
  const query = pack.noteQueryIn(text);

  return query ? { kind: "command", name: "search", text: query } : null;
};

export const bareLinks: Reader = (text, { isTyped }) => {
  const texts = isTyped ? bareLinksIn(text) : [];

  return texts.length > 0 ? { kind: "saveLinks", texts } : null;
};

/**
 * A share sheet sends a page's title with its link below. With no model, any other remark beside a link
 * is kept with it too, unless it names a time, since that may ask for a reminder.
 */
export const sharedLink: Reader = (text, { isTyped, hasModel, jobs, context }) => {
  const link = isTyped && linkIn(text);
  if (!link) return null;

  const several = linksUnderHeading(text);
  const remark = several?.heading ?? text.replace(link, "").trim();
  const isShared = text.endsWith(`\n${link}`) && text.split("\n").filter(Boolean).length === 2;
  if (!isShared && (hasModel || namesJob(remark, jobs))) return null;

  // Headlines name days too, so a title's time counts only beside words such as "read this".
  const mayAskForTime = !isShared || pack.pointsAtLink(remark);
  const reading = mayAskForTime ? pack.readRequest(remark, context, { cued: true }) : undefined;
  // "Later" and "someday" are unclear, and mean that it is for the reading queue.
  const namesTime = reading?.kind === "understood" || reading?.kind === "question";

  return namesTime ? { kind: "unread" } : { kind: "saveLinks", texts: several?.texts ?? [text] };
};

export const file: Reader = (_text, situation) => situation.file && { kind: "saveFile" };

export const subscription: Reader = (text) => {
  const addresses = pack.subscriptionIn(text) ?? "";
  const parts = pack.addressesIn(addresses);

  return parts.length > 0 && parts.every(pack.isLikeAddress) ? { kind: "subscribe", addresses } : null;
};

export const why: Reader = (text) =>
  pack.asksWhy(text) ? { kind: "why", words: pack.askedAbout(text) } : null;

export const smallTalk: Reader = (text) => {
  if (pack.greets(text)) return { kind: "greet" };

  return pack.thanks(text) ? { kind: "thank", isForRing: false } : null;
};

export const unreadRule: Reader = (text) =>
  pack.asksForRule(text)
    ? {
        kind: "refuse",
        reason: phrase("Nothing is saved yet. With no model, a rule is made in a short form: /rule"),
      }
    : null;
