import type { Note } from "../db/tables.ts";
import { type Message, message } from "../text/message.ts";
import { bold, lines } from "../text/rich.ts";
import { clip } from "../text/words.ts";

export function transcribingCard({ id, title, text }: Note): Message {
  const heading = "⏳ Saved. Transcribing it, which can take some minutes…";

  return { ...message(lines(heading, title && bold(title), clip(text, 500))), about: { kind: "note", id } };
}
