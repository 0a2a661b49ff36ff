import { clip } from "../../base/text/words.ts";
import { PARSE_LIMITS } from "./limits.ts";

export function cleanText(text: string): string {
  const lines = withoutControls(text.replace(/\r\n?/g, "\n"))
    .split("\n")
    .map((line) => line.trimEnd());

  return clip(
    lines
      .join("\n")
      .replace(/\n{3,}/g, "\n\n")
      .trim(),
    PARSE_LIMITS.textLength,
  );
}

export function cleanTitle(text: string | null | undefined): string | null {
  const line = withoutControls(text ?? "")
    .replace(/\s+/g, " ")
    .trim();

  return clip(line, PARSE_LIMITS.titleLength) || null;
}

/** Tabs and line ends stay. */
export function withoutControls(text: string): string {
  return text.replace(/[^\P{Cc}\t\n\r]/gu, "").toWellFormed();
}
