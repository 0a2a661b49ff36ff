import { describeContents } from "../src/admin/archive/counts.ts";
import type { ExportedChat } from "../src/admin/archive/format.ts";
import { readExport } from "../src/admin/archive/import/read.ts";
import { importWithSounds } from "../src/admin/archive/import/sounds.ts";
import { type Clock, systemClock } from "../src/base/clock.ts";
import { oneLine } from "../src/base/text/words.ts";
import { withCore } from "./database.ts";
import { importLibrary } from "./import-library.ts";
import type { Settings } from "./settings.ts";

const GOING_BACK =
  "To go back to the export's state, erase what the chat holds now by sending /forget there, then import again.";

/** Returns what to print. */
export async function runImport(
  settings: Settings,
  file: string,
  clock: Clock = systemClock,
  chatId?: number,
): Promise<string> {
  const library = await importLibrary(settings, file, clock, chatId);
  if (library !== null) return library;

  const data = await readExport(file);
  const { added, alreadyHere, renumbered, admitted } = await withCore(settings, clock, (core) =>
    importWithSounds(core, data, file),
  );

  const report = (chat: ExportedChat): string => {
    const { chatId, state, keeperId } = chat.workspace;

    return [
      `Chat ${chatId}: imported ${describeContents([chat])}.`,
      renumbered.has(chatId) && "Its ids were in use here, so buttons on its older messages may not work.",
      state === "closed" && `It stays silent until user ${keeperId} is let in.`,
    ]
      .filter(Boolean)
      .join(" ");
  };

  const lines = [
    ...added.map(report),
    ...alreadyHere.map(
      ({ workspace }) => `Chat ${workspace.chatId}: already here, so nothing was added. ${GOING_BACK}`,
    ),
    ...admitted.map(({ id, name, role }) => `Let in ${oneLine(name ?? "user", 40)} (${id}) as ${role}.`),
  ];

  return lines.join("\n") || "The export holds no chats.";
}
