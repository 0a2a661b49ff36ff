import { Composer } from "grammy";
import type { Action } from "../src/engine/cards/action.ts";
import { stopListening } from "../src/engine/questions/question.ts";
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

/** The values of one kind of button on the pressed message, in order. They tell what its list showed. */
export function shownValues<Values extends unknown[]>(ctx: BotContext, action: Action<Values>): Values[] {
  return (ctx.callbackQuery?.message?.reply_markup?.inline_keyboard ?? []).flat().flatMap((button) => {
    const values = "callback_data" in button && action.parse(button.callback_data);

    return values ? [values] : [];
  });
}

export function isCommand(name: string): (ctx: BotContext) => boolean {
  return (ctx) => ctx.message !== undefined && ctx.said.command === name;
}

/** A new message that is no command. */
export function isPlainMessage(ctx: BotContext): boolean {
  return ctx.message !== undefined && ctx.said.command === null;
}
