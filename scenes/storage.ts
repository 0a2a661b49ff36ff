import type { ConversationData, ConversationStorage, VersionedState } from "@grammyjs/conversations";
import { eq, type SQL } from "drizzle-orm";
import type { BotContext } from "../bot/context.ts";
import { forms } from "../src/db/tables.ts";

// Raise this when a scene's state changes shape. Open forms are then closed instead of misread.
const VERSION = 2;

const mine = (ctx: BotContext): SQL => eq(forms.userId, ctx.from?.id ?? 0);

/** One conversation for each person in each chat, written in the transaction of the update that moved it. */
export const formStorage: ConversationStorage<BotContext, ConversationData> = {
  type: "context",
  version: VERSION,

  adapter: {
    read(ctx) {
      const stored = ctx.scope().rows(forms).first(mine(ctx));

      return stored && (JSON.parse(stored.state) as VersionedState<ConversationData>);
    },

    write: (ctx, state) =>
      ctx.commit((chat) => {
        const row = { userId: ctx.from?.id ?? 0, state: JSON.stringify(state), updatedAt: chat.now };

        chat.rows(forms).delete(mine(ctx));
        chat.rows(forms).insert(row);
      }),

    delete: (ctx) => ctx.commit((chat) => chat.rows(forms).delete(mine(ctx))),
  },
};
