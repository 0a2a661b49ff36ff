import { EPISODE_FILE, partFile } from "../../io/audio/upload-parts.ts";
import type { ExportedRow } from "./format.ts";

/** The MP3s of a finished episode: the whole, and any parts that it is sent in. */
export function soundFiles({ status, parts }: ExportedRow<"episodes">): string[] {
  if (status !== "ready") return [];

  return [...new Set([EPISODE_FILE, ...parts.map((_, index) => partFile(index, parts.length))])];
}

/** Where an export keeps them. */
export function exportedFolder(chatId: number, guid: string): string {
  return `chat_${chatId}/episodes/${guid}`;
}
