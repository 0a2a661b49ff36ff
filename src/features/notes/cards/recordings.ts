import { type Message, message } from "../../../base/text/message.ts";
import { bold, lines } from "../../../base/text/rich.ts";
import { clip } from "../../../base/text/words.ts";
import type { Note } from "../../../db/tables.ts";

export function transcribingCard({ id, title, text }: Note): Message {
  const heading = "⏳ Saved. Transcribing it, which can take some minutes…";

  return { ...message(lines(heading, title && bold(title), clip(text, 500))), about: { kind: "note", id } };
}
