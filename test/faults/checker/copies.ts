/** Each copy needs the one before it to have been in flight at a fault. */
export function checkCopies(what, messages, { inFlight, figures, report }) {
  for (const [index, message] of messages.slice(1).entries()) {
    if (inFlight.has(messages[index])) figures.repeats += 1;
    else report("repeated", `${what} came again in message ${message.id}`);
  }
}

/** Something must have come, and only once. Returns whether it came. */
export function checkArrival(what, messages, context) {
  if (messages.length === 0) context.report("lost", `${what} never came`);
  checkCopies(what, messages, context);

  return messages.length > 0;
}

export function checkOne(what, rows, { report }) {
  if (rows.length === 0) report("lost", `there is no ${what}`);
  if (rows.length > 1) report("twice", `there are ${rows.length} of its ${what}`);
}
