import type Sqlite from "better-sqlite3";
import { getTableName } from "drizzle-orm";
import { CHAT_TABLES, CONTENT, TABLE_NAMES } from "../format.ts";
import { lastId, reserveIds } from "../sequences.ts";
import { type IdSpace, type Rename, renamer } from "./references.ts";
import type { Stage, StagedChat } from "./stage.ts";

const ON_BUTTONS: IdSpace[] = [...CONTENT, "rules", "agreements", "changes", "runs", "outbox"];

/** The ids of one table in the whole file. */
interface Span {
  space: IdSpace;
  lowest: number;
  highest: number;
  count: number;
  /** Whether two chats mention one id. */
  isShared: number;
}

export interface Numbering {
  rename: Rename;
  /** Whether buttons on the chat's older messages lose their rows. */
  isRenumbered: boolean;
}

/**
 * Lists every id that the chats mention. An id that is only referred to, its row having been pruned, is treated
 * like the others: left as it is, it could name a row of another chat, now or later.
 */
export function surveyIds({ sqlite }: Stage, chats: StagedChat[]): Span[] {
  sqlite.exec(
    "create table mentions (space text, id integer, chat integer, primary key (space, id, chat)) without rowid",
  );
  const mention = sqlite.prepare("insert or ignore into mentions values (?, ?, ?)");

  for (const chat of chats) {
    const note: Rename = (space, id) => {
      mention.run(space, id, chat.place);
      return id;
    };
    const visit = renamer(chat, note);

    note("workspaces", chat.workspace.id);
    for (const name of TABLE_NAMES) for (const row of chat.rows(name)) visit(name, row);
  }

  sqlite.exec(`
    create table ranks (chat, space, id, rank, is_taken, primary key (chat, space, id)) without rowid;
    insert into ranks
      select chat, space, id, row_number() over in_order, id is lag(id) over in_order
      from mentions window in_order as (partition by space order by id, chat)`);

  return sqlite
    .prepare<[], Span>(
      `select space, min(id) as lowest, max(id) as highest, count(*) as count, max(is_taken) as isShared
       from ranks group by space`,
    )
    .all();
}

/**
 * Keeps the bot off the ids that the import will use, and so needs a transaction.
 * A chat keeps a table's ids if none was ever used here, so that its old buttons go on working.
 */
export function reserveFor(
  stage: Stage,
  spans: Span[],
  target: Sqlite.Database,
): (chat: StagedChat) => Numbering {
  const reserved = spans.map(({ space, lowest, highest, count, isShared }) => {
    const table = space === "workspaces" ? space : getTableName(CHAT_TABLES[space]);
    const floor = lastId(target, table);
    // New ids start above the file's own, so that an old button finds no row instead of the wrong one.
    const base = Math.max(floor, highest);

    reserveIds(target, table, lowest <= floor || isShared ? base + count : base);
    return { space, floor, base };
  });

  const within = "from ranks where chat = ? and space = ?";
  const clash = stage.sqlite.prepare(`select 1 ${within} and (id <= ? or is_taken)`);
  const rank = stage.sqlite.prepare(`select rank ${within} and id = ?`).pluck();

  return ({ place }) => {
    const moved = reserved.filter(({ space, floor }) => clash.get(place, space, floor));
    const bases = new Map(moved.map(({ space, base }) => [space, base]));

    return {
      isRenumbered: ON_BUTTONS.some((space) => bases.has(space)),

      // In the same order, since "the latest" is everywhere the highest id.
      rename(space, id) {
        const base = bases.get(space);

        return base === undefined ? id : base + Number(rank.get(place, space, id));
      },
    };
  };
}
