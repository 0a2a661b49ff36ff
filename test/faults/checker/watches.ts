import { checkArrival } from "./copies.ts";

/** A price under the limit is told once, however often it is seen. One over it is never told. */
export function checkPrice({ chatId, value, isLow, wasServed }, context) {
  const told = context.log.messages.filter(
    (message) =>
      message.chatId === chatId &&
      !message.isEdit &&
      /🔔/.test(message.text) &&
      message.text.includes(` ${value}.00 `),
  );

  if (!isLow && told.length > 0) context.report("unwanted", "it was told, yet it is over the limit");
  if (isLow && wasServed && checkArrival("its message", told, context)) context.figures.priceDrops += 1;
}
