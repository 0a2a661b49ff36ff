import { writeFile } from "node:fs/promises";
import { describeContents } from "../src/admin/archive/counts.ts";
import { exportJson, exportZip } from "../src/admin/archive/export/archive.ts";
import { collectExport } from "../src/admin/archive/export/collect.ts";
import { soundsOf } from "../src/admin/archive/export/sounds.ts";
import { type Clock, systemClock } from "../src/base/clock.ts";
import { UserError } from "../src/base/errors.ts";
import { fileStamp, newFileAt, writeWhole } from "../src/base/files.ts";
import { NOT_ERASED } from "../src/db/schema/workspaces.ts";
import { workspaces } from "../src/db/tables.ts";
import { audioSetup } from "./audio.ts";
import { requireDatabase, withCore } from "./database.ts";
import type { Settings } from "./settings.ts";

const withExtension = (name: string): string => (/\.(zip|json)$/i.test(name) ? name : `${name}.zip`);

/** Returns what to print. */
export async function runExport(
  settings: Settings,
  { path = ".", chat }: { path?: string | undefined; chat?: string | undefined },
  clock: Clock = systemClock,
): Promise<string> {
  requireDatabase(settings.dataDir);
  const file = newFileAt(path, `tickler-${fileStamp(clock.now())}.zip`, withExtension);

  const data = await withCore(settings, clock, (core) => {
    if (chat === undefined) return collectExport(core);

    const known = core.db
      .select()
      .from(workspaces)
      .where(NOT_ERASED)
      .orderBy(workspaces.id)
      .all()
      .map(({ chatId }) => String(chatId));
    if (!known.includes(chat)) {
      throw new UserError(`There is no chat ${chat}. The chats here are: ${known.join(", ") || "none"}.`);
    }

    return collectExport(core, Number(chat));
  });

  const sounds = soundsOf({ audio: audioSetup(settings) }, data);
  const isJson = /\.json$/i.test(file);
  const content = isJson ? exportJson(data) : exportZip(data, sounds);
  await writeWhole(file, (partial) => writeFile(partial, content));

  const note = isJson && sounds.length > 0 ? "\nThe audio of episodes is left out. A .zip has it." : "";

  const chats = data.chats.length === 1 ? "1 chat" : `${data.chats.length} chats`;

  return `Exported ${chats} with ${describeContents(data.chats)} to ${file}${note}`;
}
