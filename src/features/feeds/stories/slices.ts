import type { Run } from "../../../db/tables.ts";
import type { Core } from "../../../engine/core.ts";
import type { Haul } from "../../../engine/plugins/haul.ts";
import { inBatch, type Origin } from "../../../engine/scope.ts";
import { checkRoomForNote } from "../../notes/operations.ts";
import { recordCheck } from "../health.ts";
import { admitAll } from "./admit.ts";

// In characters to index. Storing a row costs about as much as indexing `ROW` of them.
const SLICE = 20_000;
const ROW = 3000;

/**
 * Stores a poll's stories and checks in short commits, so that no reminder waits behind a thousand feeds.
 * Returns what is left for the commit that ends the run. Until then the run counts as running: after a crash
 * it polls again, passes over the stories that it has stored, and lists them with the rest.
 */
export async function admitInSlices(core: Core, run: Run, haul: Haul, origin: Origin): Promise<Haul> {
  const { finds, feeds } = haul;
  // A discovery is stored in one commit: it finds few stories, and a retry would list its seen ones twice.
  if (!feeds) return haul;

  if (finds.length > 0) await inBatch(core, run.workspaceId, checkRoomForNote);

  for (const slice of sliced(finds, ({ text }) => ROW + (text?.length ?? 0))) {
    await core.giveWay();
    await inBatch(core, run.workspaceId, (scope) => admitAll(scope, run, slice, scope.topicId), origin);
  }

  // These go last, because a feed whose ETag is stored does not give its stories again.
  for (const slice of sliced(feeds, () => ROW / 2)) {
    await core.giveWay();
    await inBatch(core, run.workspaceId, (scope) => {
      for (const { id, patch } of slice) recordCheck(scope, id, patch);
    });
  }

  return { ...haul, finds: [], feeds: [] };
}

function* sliced<Item>(items: Item[], sizeOf: (item: Item) => number): Generator<Item[]> {
  let slice: Item[] = [];
  let size = 0;

  for (const item of items) {
    if (slice.length > 0 && size + sizeOf(item) > SLICE) {
      yield slice;
      slice = [];
      size = 0;
    }

    slice.push(item);
    size += sizeOf(item);
  }

  if (slice.length > 0) yield slice;
}
