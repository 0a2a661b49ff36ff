import { checkArrival, checkCopies, checkOne } from "./copies.ts";
import { wallRange } from "./timeline.ts";

const TOLD_AS = { moved: "Moved", cancelled: "Cancelled" };

/** An event of a followed calendar, which is kept as it is, or is moved or cancelled during the faults. */
export function checkEvent(event, context) {
  const { tag, kind, chatId, changed, ringsAt } = event;
  const { log, figures, report } = context;
  const messages = log.messages.filter(({ text, isEdit }) => !isEdit && text.includes(tag));
  const withLine = (start) =>
    messages.filter(({ text }) => new RegExp(`^${start} Meet ${tag}`, "m").test(text));
  const rings = withLine("📆");
  const rows = log.stored.events.filter(({ title }) => title.includes(tag));

  if (messages.some((message) => message.chatId !== chatId)) report("unwanted", "it reached another chat");

  // A fetch that failed or was cut off must not pass for a change.
  for (const how of ["New", "Moved", "Changed", "Cancelled"]) {
    const told = withLine(`• ${how}:`);

    if (changed && how === TOLD_AS[kind])
      figures.eventChanges += Number(checkArrival("its change", told, context));
    else if (told.length > 0) report("unwanted", `it was told as ${how}`);
  }

  if (!changed || kind === "moved") checkOne("stored event", rows, context);
  else if (rows.length > 0) report("unwanted", "it is still stored");

  if (ringsAt === undefined) {
    if (rings.length > 0) report("unwanted", "it rang");
    return;
  }

  // An alarm that had passed when the bot learnt of the move gives way to a ring just before the start.
  const isStillToRing = kind === "moved" && rows[0]?.ringAt === event.startsAt - 600_000;
  if (isStillToRing) checkCopies("its ring", rings, context);
  else figures.eventRings += Number(checkArrival("its ring", rings, context));

  const early = rings[0] && ringsAt - wallRange(log.steps, event, rings[0]).highest;
  if (early > 0) report("early", `it rang ${early} ms early`);
  if (isStillToRing && rings.length > 0) report("twice", "it rang, and is to ring again");
}
