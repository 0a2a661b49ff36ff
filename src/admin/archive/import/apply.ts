import { dirname, join } from "node:path";
import Sqlite from "better-sqlite3";
import { UserError } from "../../../base/errors.ts";
import { sizeOf } from "../../../base/files.ts";
import { layoutOf, statement } from "../../../db/layout.ts";
import { sharedRows } from "../../../db/rows.ts";
import type { Crossing } from "../../../db/shapes/crossing.ts";
import { type User, type Workspace, workspaces } from "../../../db/tables.ts";
import { episodeFolder } from "../../../engine/audio-folders.ts";
import type { Core } from "../../../engine/core.ts";
import { inShortCommits, type Steps } from "../../../engine/slices.ts";
import { EPISODE_FILE } from "../../../io/audio/upload-parts.ts";
import { type Counts, countRow, noCounts } from "../counts.ts";
import { CHAT_TABLES, type ExportedRow, TABLE_NAMES, type TableName } from "../format.ts";
import { withIncoming } from "../incoming.ts";
import { atRest } from "./at-rest.ts";
import { asHidden, PARKED, tryImportLock, windingUp } from "./hidden.ts";
import { type Numbering, reserveFor, surveyIds } from "./ids.ts";
import { isAlreadyHere, publish } from "./publish.ts";
import { renamer } from "./references.ts";
import { placingSounds, unpackSounds } from "./sounds.ts";
import type { Source } from "./source.ts";
import type { Stage, StagedChat } from "./stage.ts";

/** A file that has been read and checked. */
export interface Checked {
  source: Source;
  stage: Stage;
  chats: StagedChat[];
}

interface Arrival {
  /** With the id that it has here. */
  workspace: Workspace;
  counts: Counts;
  isRenumbered: boolean;
}

export interface Imported {
  added: Arrival[];
  alreadyHere: Workspace[];
  admitted: User[];
  /** Telegram's ids of the chats whose keeper is not let in. */
  silent: Set<number>;
}

/** The chats get all of the file at one instant, or none of it. */
export async function applyImport(core: Core, file: Checked): Promise<Imported> {
  const dataDir = dirname(core.db.$client.name);
  const unlock = tryImportLock(core);
  if (!unlock) throw new UserError("Another import is under way. Try again once it has ended.");

  const windUp = (): Promise<void> => inShortCommits(core, windingUp(core));

  try {
    // The last import may have been killed.
    await windUp();

    return await withIncoming(dataDir, (incoming) => addChats(core, file, incoming));
  } finally {
    // The bot does it if this cannot, and a failure here must not hide how the import went.
    await windUp().catch(() => {});
    unlock();
  }
}

async function addChats(core: Core, { source, stage, chats }: Checked, incoming: string): Promise<Imported> {
  const here = new Set(chats.filter((chat) => isAlreadyHere(core, chat)));
  const wanted = chats.filter((chat) => !here.has(chat));

  // This comes first, so that a damaged MP3 or a full disk leaves nothing to erase.
  for (const chat of wanted) await unpackSounds(chat, source, incoming);

  const spans = surveyIds(stage, wanted);
  const numberingOf = await core.batch(() => reserveFor(stage, spans, core.db.$client));
  const added: Arrival[] = [];

  // An alert names a run of another chat, and that is the only id that does.
  const byChatId = new Map(wanted.map((chat) => [chat.workspace.chatId, chat]));
  const runHere = ({ chatId, run }: Crossing): number => {
    const source = byChatId.get(chatId);

    return source?.row("runs", run) ? numberingOf(source).rename("runs", run) : run;
  };

  function* writingAll(): Steps {
    for (const chat of wanted) added.push(yield* writing(core, chat, numberingOf(chat), runHere, incoming));
  }
  await inShortCommits(core, writingAll());

  const arrived = added.map(({ workspace }) => workspace);
  const published = await core.batch(() => publish(core, arrived, stage.people()));

  return { added, alreadyHere: [...here].map(({ workspace }) => workspace), ...published };
}

function* writing(
  core: Core,
  chat: StagedChat,
  { rename, isRenumbered }: Numbering,
  runHere: (crossing: Crossing) => number,
  incoming: string,
): Steps<Arrival> {
  const workspaceId = rename("workspaces", chat.workspace.id);
  const workspace = { ...chat.workspace, id: workspaceId };
  const counts = noCounts();
  const renamed = renamer(chat, rename);
  const settling = atRest(chat);

  const here: { [Name in TableName]?: (row: ExportedRow<Name>) => object } = {
    timers: ({ dueAt }) => ({ dueAt: dueAt + PARKED }),
    outbox: ({ crossing }) => ({ crossing: crossing && { ...crossing, run: runHere(crossing) } }),
    episodes: ({ guid }) => ({
      bytes: sizeOf(join(episodeFolder(core, { workspaceId, guid }), EPISODE_FILE)) ?? null,
    }),
  };

  function* writingRows<Name extends TableName>(name: Name): Steps {
    for (const given of chat.rows(name)) {
      const settle = settling[name];
      const row = settle ? settle(given) : given;
      if (!row) continue;

      insert(core, name, { ...renamed(name, row), ...here[name]?.(row), workspaceId }, workspace);
      countRow(counts, name, row);
      yield;
    }
  }

  sharedRows(core.db, workspaces).insert(asHidden(workspace));
  yield;

  yield* placingSounds(core, chat, workspaceId, incoming);
  for (const name of TABLE_NAMES) yield* writingRows(name);

  return { workspace, counts, isRenumbered };
}

function insert(core: Core, name: TableName, row: object, { chatId }: Workspace): void {
  const layout = layoutOf(CHAT_TABLES[name]);
  const { names, values } = layout.toColumns(row);
  const text = `insert into ${layout.name} (${names.join()}) values (${names.map(() => "?").join()})`;

  try {
    statement(core.db, text).run(values);
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError) || !error.code.startsWith("SQLITE_CONSTRAINT")) throw error;

    throw new UserError(`The ${name} of chat ${chatId} hold a row twice. Nothing was imported.`);
  }
}
