export function clip(text: string, length: number): string {
  if (text.length <= length) return text;

  // The cut may leave half of an emoji behind.
  const kept = text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "");
  const cutsWord = /\S/.test(text.charAt(kept.length));

  // Telegram would make a cut link tappable, so only its site is kept.
  return `${cutsWord ? kept.replace(/\bhttps?:\/\/([^\s/]{0,253})\S{0,4096}$/i, "$1 ") : kept}…`;
}

/** For prompts: a token is about four bytes in any script, but not four characters. */
export function clipBytes(text: string, bytes: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes));

  return clip(text, read);
}

export function oneLine(text: string, length: number): string {
  return clip(text.replace(/\s+/g, " ").trim(), length);
}

/** A form for comparing, in which case and spacing do not count. */
export function folded(text: string): string {
  return text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

/** Also in scripts that put no spaces between them. */
export function wordsIn(text: string): string[] {
  return [...segmenter.segment(text)].flatMap(({ segment, isWordLike }) => (isWordLike ? segment : []));
}
