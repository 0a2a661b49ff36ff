import { Composer } from "grammy";
import type { Action } from "../src/cards/action.ts";
import { stopListening } from "../src/questions/question.ts";
import type { BotContext, Chat, Step } from "./context.ts";

/** A Composer whose handlers run inside the update's transaction. */
export class Feature extends Composer<BotContext> {
  onCommand(name: string, handler: (chat: Chat, text: string, ctx: BotContext) => void): this {
    this.filter(isCommand(name), (ctx) =>
      ctx.commit((chat) => {
        // A command changes the subject, so the next message no longer answers an earlier question.
        stopListening(chat);
        handler(chat, ctx.said.text, ctx);
      }),
    );

    return this;
  }

  onPress<Values extends unknown[]>(
    action: Action<Values>,
    handler: (chat: Chat, values: Values, ctx: BotContext) => void,
  ): this {
    return this.claim((ctx) => {
      const values = action.parse(ctx.callbackQuery?.data ?? "");

      return values && ((chat) => handler(chat, values, ctx));
    });
  }

  /** `decide` only reads. It returns the step that deals with the update, or nothing to pass it on. */
  claim(decide: (ctx: BotContext) => Step | null | undefined | false): this {
    this.use((ctx, next) => {
      const step = decide(ctx);

      return step ? ctx.commit(step) : next();
    });

    return this;
  }
}

export function isCommand(name: string): (ctx: BotContext) => boolean {
  return (ctx) => ctx.message !== undefined && ctx.said.command === name;
}

/** A new message that is no command. */
export function isPlainMessage(ctx: BotContext): boolean {
  return ctx.message !== undefined && ctx.said.command === null;
}
