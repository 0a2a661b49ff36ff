import { createHash } from "node:crypto";
import { isNotNull } from "drizzle-orm";
import { tasks } from "../db/tables.ts";
import type { Scope } from "../workspaces/scope.ts";
import type { Plan } from "./read/plan.ts";

/** `list` and `id` find an item again. `time` and `words` tell whether the file has changed it since. */
export interface ImportKey {
  list: string;
  family: string;
  id: string;
  time: string;
  words: string;
}

export type Known = Map<string, ImportKey & { taskId: number }>;

function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("base64url").slice(0, 16);
}

export function keyOf(plan: Plan): ImportKey {
  const { title, details, priority, tags, estimateMinutes, checklist } = plan;

  return {
    list: plan.list === null ? "" : digest(plan.list),
    family: plan.family === undefined ? "" : digest(plan.family),
    id: digest(plan.id),
    time: digest(plan.timeSource),
    words: digest([title, details, priority, tags, estimateMinutes, checklist]),
  };
}

export function keyText({ list, family, id, time, words }: ImportKey): string {
  return [list, family, id, time, words].join(".");
}

export function parseKey(text: string): ImportKey {
  const [list = "", family = "", id = "", time = "", words = ""] = text.split(".");

  return { list, family, id, time, words };
}

export function placeOf({ list, id }: ImportKey): string {
  return `${list}.${id}`;
}

/** Also what is done or in the trash, so that an import does not bring it back. */
export function knownIn(scope: Scope): Known {
  return new Map(
    scope
      .rows(tasks)
      .all(isNotNull(tasks.importKey))
      .map(({ id: taskId, importKey }) => {
        const key = parseKey(importKey ?? "");

        return [placeOf(key), { ...key, taskId }];
      }),
  );
}

/** A list goes by its file's name. Under a new name, it is the one here that it shares most of its tasks with. */
export function renamedLists(keys: ImportKey[], known: Known): Map<string, string> {
  const [inFile, here] = [byList(keys), byList([...known.values()])];
  const renamed = new Map<string, string>();

  for (const [list, items] of inFile) {
    if (here.has(list)) continue;

    for (const [other, others] of here) {
      const shared = [...items].filter((item) => others.has(item)).length;
      if (!inFile.has(other) && shared > Math.min(items.size, others.size) / 2) renamed.set(list, other);
    }
  }

  return renamed;
}

function byList(keys: ImportKey[]): Map<string, Set<string>> {
  const lists = new Map<string, Set<string>>();

  for (const key of keys.filter(({ list }) => list !== "")) {
    lists.set(key.list, (lists.get(key.list) ?? new Set<string>()).add(keyText({ ...key, list: "" })));
  }

  return lists;
}
