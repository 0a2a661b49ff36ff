import type { Message } from "./message.ts";
import type { Entity } from "./rich.ts";

// Under Telegram's 4096 and 100, to leave room for the line that marks a late message.
const MAX_LENGTH = 4000;
const MAX_ENTITIES = 95;

const graphemes = new Intl.Segmenter();

/** Cuts a message into parts that Telegram accepts. The last part has the buttons. */
export function splitMessage(whole: Message): Message[] {
  const text = whole.text.toWellFormed();
  const parts: Message[] = [];

  for (let start = 0; start < text.length; ) {
    const end = start + partLength(text.slice(start, start + MAX_LENGTH + 1));
    const piece = text.slice(start, end);

    if (piece.trim()) {
      const entities = entitiesWithin(whole.entities, start, end).slice(0, MAX_ENTITIES);
      parts.push({ ...whole, text: piece, entities, buttons: [] });
    }
    start = end;
  }

  const last = parts.at(-1);
  if (last) last.buttons = whole.buttons;

  return parts;
}

function partLength(window: string): number {
  if (window.length <= MAX_LENGTH) return window.length;

  for (const separator of ["\n\n", "\n", " "]) {
    const position = window.lastIndexOf(separator, MAX_LENGTH - separator.length);
    if (position > MAX_LENGTH / 2) return position + separator.length;
  }

  const boundary = graphemes.segment(window).containing(MAX_LENGTH)?.index ?? 0;
  if (boundary > MAX_LENGTH / 2) return boundary;

  return window.slice(0, MAX_LENGTH).isWellFormed() ? MAX_LENGTH : MAX_LENGTH - 1;
}

function entitiesWithin(entities: Entity[], start: number, end: number): Entity[] {
  return entities.flatMap((entity) => {
    const from = Math.max(entity.offset, start);
    const to = Math.min(entity.offset + entity.length, end);

    return from < to ? [{ ...entity, offset: from - start, length: to - from }] : [];
  });
}
