import { parentPort } from "node:worker_threads";
import Sqlite from "better-sqlite3";
import { load as loadVectorFunctions } from "sqlite-vec";
import { messageOf } from "../../base/errors.ts";
import { lowerThreadPriority } from "../../base/low-priority.ts";
import { type Meaning, rankNotes } from "./ranking.ts";

export interface Order {
  path: string;
  workspaceId: number;
  query: string;
  meaning: Meaning | undefined;
  limit: number;
  offset: number;
}

/** One page of a search. */
export interface Hits {
  ids: number[];
  total: number;
}

export type Reply = Hits | { error: string };

/** A connection lasts one search, so a resting thread holds neither the file nor its pages. */
function search({ path, workspaceId, query, meaning, limit, offset }: Order): Hits {
  const sqlite = new Sqlite(path, { readonly: true, fileMustExist: true });

  try {
    if (meaning) loadVectorFunctions(sqlite);
    const ids = rankNotes(sqlite, workspaceId, query, meaning);

    return { ids: ids.slice(offset, offset + limit), total: ids.length };
  } finally {
    sqlite.close();
  }
}

function replyTo(order: Order): Reply {
  try {
    return search(order);
  } catch (error) {
    return { error: messageOf(error) };
  }
}

lowerThreadPriority();
parentPort?.on("message", (order: Order) => parentPort?.postMessage(replyTo(order)));
