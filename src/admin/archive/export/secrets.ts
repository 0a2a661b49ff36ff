// A file that is sent into a chat stays there, for every member and on Telegram's servers.
import type { RuleAction } from "../../../db/shapes/rule-action.ts";
import { withoutSecrets } from "../../../engine/events/webhooks.ts";
import type { ExportedRow, TableName } from "../format.ts";
import type { Snapshot, StoredChat } from "./snapshot.ts";

type Hiders = { [Name in TableName]?: (row: ExportedRow<Name>) => Partial<ExportedRow<Name>> };
type Columns = Record<string, unknown>;

/** The same, with the addresses of calendars, and the addresses and headers of webhooks, left out. */
export function withoutAddresses({ people, chats }: Snapshot): Snapshot {
  return { people, chats: chats.map(hiding) };
}

function hiding(chat: StoredChat): StoredChat {
  const hosts = [...webhookHosts(chat)];
  const hiders: Hiders = {
    calendars: () => ({ url: null }),
    rules: ({ action }) => ({ action: withoutSecrets(action) }),
    changes: ({ before, after }) => ({ before: hidden(before), after: after && hidden(after) }),
    // A webhook may have been set up in a talk with the model.
    turns: (turn) =>
      hosts.some((host) => JSON.stringify(turn).includes(host))
        ? { text: "…", quoted: null, steps: [], reply: null }
        : {},
  };

  return {
    ...chat,
    *rows(name, where, orderBy) {
      for (const row of chat.rows(name, where, orderBy)) yield { ...row, ...hiders[name]?.(row) };
    },
  };
}

const hidden = (columns: Columns): Columns =>
  columns.action ? { ...columns, action: withoutSecrets(columns.action as RuleAction) } : columns;

function webhookHosts(chat: StoredChat): Set<string> {
  const earlier = [...chat.rows("changes", "kind = 'rule'")].map(({ before }) => before);
  const actions = [...chat.rows("rules"), ...earlier].map(({ action }) => action as RuleAction | undefined);

  return new Set(actions.flatMap((action) => (action?.type === "webhook" ? new URL(action.url).host : [])));
}
