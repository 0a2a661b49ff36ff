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
  plural,
  type Rich,
  rich,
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

export function layOut(
  context: JobContext<DigestConfig>,
  material: Material,
  summary: string | undefined,
): Rich {
  const { period, notes, noteTotal, memories, reminders, unread } = material;
  const tags = context.config.categories?.map((tag) => `#${tag.replace(/^#/, "")}`).join(" ");

  // What the Reading Queue shows is not listed twice.
  const others = notes.filter((note) => !unread.some(({ id }) => id === note.id));
  const listed = others.slice(0, NOTES_LISTED);
  const unlisted = noteTotal - (notes.length - others.length) - listed.length;

  const plain = [
    section("Notes", [...listed.map(withLink), ...(unlisted > 0 ? [`…and ${unlisted} more in /notes`] : [])]),
    section(
      "Remembered",
      memories.map(({ text }) => oneLine(text, 140)),
    ),
  ];

  const upcoming = reminders.map(
    ({ title, at, priority }) =>
      `${context.formatInstant(at)} ${priority === "high" ? "🔴 " : ""}${oneLine(title, 80)}`,
  );
  const tally = noteTotal === 0 ? "No new notes" : plural(noteTotal, "note");

  return paragraphs(
    lines(rich("📰 ", bold(context.name)), dotted(italic(`${tally} ${period}`), tags || null)),
    ...(summary ? [summary] : plain),
    section("Coming up", upcoming),
    section("Reading Queue", unread.map(withLink)),
  );
}
