import { checkArrival, checkCopies } from "./copies.ts";
import { wallRange } from "./timeline.ts";

/** A reminder for someone else, or one whose silence is told to them. */
export function checkCrossing(request, context) {
  const { log, figures, report } = context;
  const { tag, kind, chatId, ringsIn, otherId, delay, wait, answer } = request;
  const own = log.messages.filter(({ text, isEdit }) => !isEdit && text.includes(tag));
  const sent = (to, pattern) => own.filter((message) => message.chatId === to && pattern.test(message.text));
  const isBefore = (message, from, length) => {
    const { lowest, highest } = wallRange(log.steps, from, message);

    return highest - lowest < length;
  };

  const allowed = kind === "assigned" ? [chatId] : [chatId, otherId];
  if (own.some((message) => !allowed.includes(message.chatId))) report("unwanted", "it reached another chat");
  if (!checkArrival("its receipt", sent(chatId, /^✅/), context)) return;

  const rings = sent(ringsIn, /^(⏰|🌙)/);
  if (own.some((message) => /^(⏰|🌙)/.test(message.text) && !rings.includes(message)))
    report("unwanted", "it rang in the wrong chat");
  if (!checkArrival("its ring", rings, context)) return;
  if (isBefore(rings[0], request, delay)) report("early", "it rang early");
  if (!wait && !rings[0].text.includes(kind === "sent" ? "from Pat" : "Quin"))
    report("unwanted", "its ring does not name the person");

  figures.crossings += 1;
  if (!wait) return;

  const alerts = sent(otherId, /^(🚨|⚠️ I can’t tell)/);
  const [done] = sent(chatId, /^✔️/);

  if (kind === "unanswered") checkArrival("its alert", alerts, context);
  else checkCopies("its alert", alerts, context);
  if (alerts.length === 0) return;

  figures.alerts += 1;
  if (isBefore(alerts[0], rings[0], wait)) report("early", "its alert came before the wait had passed");
  if (kind === "answered" && answer && isBefore(answer, rings[0], wait) && done?.tick < alerts[0].tick)
    report("unwanted", "it was answered in time, yet the alert came");
  if (done) checkArrival("its all-clear", sent(otherId, /^✅ All clear/), context);
}
