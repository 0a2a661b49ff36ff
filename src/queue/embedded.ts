import { EventEmitter } from "node:events";
import { rmSync } from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import {
  createPostgresBackend,
  type PgPool,
  type PgPoolClient,
  type PgQueryable,
  Queue,
  runMigrations,
  Worker,
} from "bullmq";
import type { Logger } from "pino";
import type { QueueBackend } from "./backend.ts";

/** BullMQ's PostgreSQL backend on PGlite, so that a fresh machine needs no server. */
export async function openEmbeddedQueue(folder: string, log: Logger): Promise<QueueBackend> {
  const postgres = await openPostgres(folder).catch((error: unknown) => {
    // SQLite refills the queue, so nothing in the folder is worth saving.
    log.warn({ err: error }, "The embedded queue is damaged, so it is being made anew");
    rmSync(folder, { recursive: true, force: true });

    return openPostgres(folder);
  });

  const connection = poolOf(postgres);

  return {
    name: "embedded",
    producer: (queue) => new Queue(queue, { connection }, createPostgresBackend),
    worker: (queue, process, settings) =>
      new Worker(queue, process, { ...settings, connection }, createPostgresBackend),
    ping: async () => void (await postgres.query("select 1 from job limit 1")),
    close: () => postgres.close(),
  };
}

async function openPostgres(folder: string): Promise<PGlite> {
  const postgres = await PGlite.create(folder, {
    startParams: [
      ...PGlite.defaultStartParams,
      "-c",
      "shared_buffers=4MB",
      "-c",
      "max_wal_size=32MB",
      "-c",
      "min_wal_size=32MB",
    ],
  });

  try {
    // Starting empty drops the jobs of a killed process, and shows up damage now instead of mid-run.
    await postgres.exec("drop schema if exists bullmq cascade; set search_path = bullmq");
    await runMigrations(queryable(postgres));
    await postgres.exec("vacuum");
  } catch (error) {
    await postgres.close().catch(() => {});
    throw error;
  }

  return postgres;
}

function queryable(postgres: PGlite): PgQueryable {
  return {
    async query<Row>(text: string, params?: readonly unknown[]) {
      // Only the simple protocol takes several statements at once, as the migrations need.
      const result = params?.length
        ? await postgres.query(text, [...params])
        : (await postgres.exec(text)).at(-1);
      const rows = (result?.rows ?? []) as Row[];

      return { rows, rowCount: result?.affectedRows || rows.length };
    },
  };
}

/** PGlite is one session, so every client of this pool shares it. */
function poolOf(postgres: PGlite): PgPool {
  return Object.assign(new EventEmitter().setMaxListeners(0), queryable(postgres), {
    async connect(): Promise<PgPoolClient> {
      const client = new EventEmitter();
      const release = postgres.onNotification((channel, payload) =>
        client.emit("notification", { channel, payload }),
      );

      return Object.assign(client, queryable(postgres), { release });
    },
    end: async (): Promise<void> => {},
  });
}
