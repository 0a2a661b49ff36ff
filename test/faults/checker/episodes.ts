import { checkArrival } from "./copies.ts";
import { isJustBefore } from "./timeline.ts";

/** The subject must be in one episode that plays, and its words must have been spoken once. */
export function checkEpisode({ tag }, context) {
  const { log, messages, figures, report } = context;
  const uploads = messages.filter(({ audio }) => audio?.titles.join().includes(tag));

  // The Episode button tells one episode from another.
  if (new Set(uploads.map(({ buttons }) => buttons[0]?.callback_data)).size > 1)
    report("twice", "it is in two episodes");
  else if (checkArrival("its audio", uploads, context)) figures.heard += 1;

  if (uploads.some(({ audio }) => !(audio.seconds > 0))) report("lost", "its audio does not play");

  const titles = uploads[0]?.audio.titles.join() ?? tag;
  const ofEpisode = log.speeches.filter((piece) => titles.includes(piece.tag));

  // Each but the last was asked for again.
  for (const piece of log.speeches.filter((each) => each.tag === tag).slice(0, -1)) {
    const wasUnderWay = log.halts.some(
      (halt) => isJustBefore(piece, halt) && ofEpisode.findLast(({ tick }) => tick <= halt.tick) === piece,
    );

    if (wasUnderWay) figures.speechRepeats += 1;
    else report("respoken", "its speech was finished, and was asked for again");
  }
}
