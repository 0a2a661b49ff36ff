import type { NoteShelf, NoteView } from "../../src/plugin-api.ts";

type Mode = "mix" | "forgotten" | "on_this_day" | "random";

interface Pick {
  note: NoteView;
  onThisDay: boolean;
}

const FORGOTTEN_SHARE = 0.6;

export function pickNotes(shelf: NoteShelf, mode: Mode, limit: number): Pick[] {
  if (mode !== "mix")
    return shelf.rested(mode, limit).map((note) => ({ note, onThisDay: mode === "on_this_day" }));

  const anniversaries = shelf.rested("on_this_day", limit - Math.round(limit * FORGOTTEN_SHARE));
  const forgotten = shelf
    .rested("forgotten", limit)
    .filter((note) => !anniversaries.some(({ id }) => id === note.id))
    .slice(0, limit - anniversaries.length);

  return [
    ...forgotten.map((note) => ({ note, onThisDay: false })),
    ...anniversaries.map((note) => ({ note, onThisDay: true })),
  ];
}
