import { CONTENT, type ExportedChat } from "../format.ts";
import { type IdSpace, renameIds } from "./references.ts";

const ON_BUTTONS: IdSpace[] = [...CONTENT, "rules", "changes", "runs", "outbox"];

export interface IdPlan {
  chats: ExportedChat[];
  /** Telegram's ids of the chats that were given new numbers. */
  renumbered: Set<number>;
  /** The highest id of each table that the import uses or reserves. */
  highest: Map<IdSpace, number>;
}

/**
 * A chat keeps a table's ids if none was ever used here, so that its old buttons go on working.
 * An id that is only referred to, its row having been pruned, is treated like the others:
 * left as it is, it could name a row of another chat, now or later.
 */
export function planIds(chats: ExportedChat[], lastUsed: (space: IdSpace) => number): IdPlan {
  const mentions = new Map(chats.map((chat) => [chat, mentionedIds(chat)]));
  const claimed = new Set<string>();
  const renumbered = new Set<number>();

  // New ids start above the file's own, so that an old button finds no row instead of the wrong one.
  const highest = new Map<IdSpace, number>();
  for (const [space, ids] of [...mentions.values()].flat()) {
    highest.set(space, Math.max(highest.get(space) ?? lastUsed(space), ids.at(-1) ?? 0));
  }

  const renamed = [...mentions].map(([chat, spaces]) => {
    const newIds = new Map<string, number>();

    for (const [space, ids] of spaces) {
      const floor = lastUsed(space);

      if (ids.every((id) => id > floor && !claimed.has(`${space} ${id}`))) {
        for (const id of ids) claimed.add(`${space} ${id}`);
        continue;
      }

      // In the same order, since "the latest" is everywhere the highest id.
      const base = highest.get(space) ?? floor;
      for (const [index, id] of ids.entries()) newIds.set(`${space} ${id}`, base + index + 1);
      highest.set(space, base + ids.length);
      if (ON_BUTTONS.includes(space)) renumbered.add(chat.workspace.chatId);
    }

    return renameIds(chat, (space, id) => newIds.get(`${space} ${id}`) ?? id);
  });

  return { chats: renamed, renumbered, highest };
}

function mentionedIds(chat: ExportedChat): [IdSpace, number[]][] {
  const found = new Map<IdSpace, Set<number>>();

  renameIds(chat, (space, id) => {
    found.set(space, (found.get(space) ?? new Set<number>()).add(id));
    return id;
  });

  return [...found].map(([space, ids]) => [space, [...ids].sort((one, other) => one - other)]);
}
