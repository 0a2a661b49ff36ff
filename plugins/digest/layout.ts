import {
  bold,
  dotted,
  italic,
  type JobContext,
  lines,
  type NoteView,
  oneLine,
  type Part,
  paragraphs,
  type Rich,
  rich,
  t,
} from "../../src/plugin-api.ts";
import type { DigestConfig } from "./config.ts";
import type { Material } from "./gather.ts";

const NOTES_LISTED = 12;

function section(heading: string, entries: string[]): Part {
  return entries.length > 0 && lines(bold(heading), ...entries.map((entry) => `• ${entry}`));
}

/** A cut link is of no use, so it follows its note whole. */
function withLink({ text, url }: NoteView): string {
  const link = url && url.length <= 500 ? url : "";

  return `${oneLine(text.replace(link, ""), 140)} ${link}`.trim();
}

function tally(
  { formatInstant }: JobContext<DigestConfig>,
  { noteTotal: count, since, days }: Material,
): string {
  return since === null
    ? t(
        "{count, plural, =0 {No new notes} one {# note} other {{count} notes}} {days, plural, =1 {in the last day} other {in the last # days}}",
        { count, days },
      )
    : t("{count, plural, =0 {No new notes} one {# note} other {{count} notes}} since {time}", {
        count,
        time: formatInstant(since),
      });
}

export function layOut(
  context: JobContext<DigestConfig>,
  material: Material,
  summary: string | undefined,
): Rich {
  const { notes, noteTotal, memories, reminders, unread } = material;
  const tags = context.config.categories?.map((tag) => `#${tag.replace(/^#/, "")}`).join(" ");

  // What the Reading Queue shows is not listed twice.
  const others = notes.filter((note) => !unread.some(({ id }) => id === note.id));
  const listed = others.slice(0, NOTES_LISTED);
  const unlisted = noteTotal - (notes.length - others.length) - listed.length;
  const more = unlisted > 0 ? [t("…and {count} more in /notes", { count: unlisted })] : [];

  const remembered = memories.map(({ text }) => oneLine(text, 140));
  const plain = [
    section(t("Notes"), [...listed.map(withLink), ...more]),
    section(t("Remembered"), remembered),
  ];

  const upcoming = reminders.map(({ line }) => line);

  return paragraphs(
    lines(rich("📰 ", bold(context.name)), dotted(italic(tally(context, material)), tags || null)),
    ...(summary ? [summary] : plain),
    section(t("Coming up"), upcoming),
    section(t("Reading Queue"), unread.map(withLink)),
  );
}
