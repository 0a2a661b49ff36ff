// Links come first, so that a "#fragment" or "/path" inside one is not found again.
const PATTERNS = {
  url: /(?<![\p{L}\p{N}])(?:https?:\/\/|www\.)[^\s<>"]*[^\s<>".,;:!?')\]]/giu,
  bot_command: /(?<![\p{L}\p{N}_/<>])\/\w{1,64}(?:@\w{3,32})?(?![\p{L}\p{N}_/<>])/gu,
  mention: /(?<![\p{L}\p{N}_])@\w{4,32}(?![\p{L}\p{N}_])/gu,
  hashtag: /(?<![\p{L}\p{N}_])#(?=[\p{N}_]*\p{L})[\p{L}\p{M}\p{N}_]+/gu,
};

/** The entities Telegram finds in typed text, with those `given`; undefined when there are none. */
export function detectEntities(text, given = []) {
  const entities = [...given];

  for (const [type, pattern] of Object.entries(PATTERNS)) {
    for (const match of text.matchAll(pattern)) {
      const found = { type, offset: match.index, length: match[0].length };
      if (!entities.some((entity) => hides(entity, found))) entities.push(found);
    }
  }

  return entities.length > 0 ? entities.sort((a, b) => a.offset - b.offset) : undefined;
}

function hides(entity, found) {
  const overlaps =
    entity.offset < found.offset + found.length && found.offset < entity.offset + entity.length;

  return overlaps && (entity.type in PATTERNS || ["code", "pre", "text_link"].includes(entity.type));
}
