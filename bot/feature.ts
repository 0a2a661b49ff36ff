import type { NextFunction } from "grammy";
import type { Message } from "grammy/types";
import type { Message as Card } from "../src/base/text/message.ts";
import type { Action } from "../src/engine/cards/action.ts";
import { stopListening } from "../src/engine/questions/question.ts";
import type { BotContext, Chat } from "./context.ts";

/** It calls `next` for an update that turns out not to be its own. */
type Handler = (ctx: BotContext, next: NextFunction) => void | Promise<void>;

/** Commands and buttons, by name. Handlers run inside the update's transaction, except the slow ones. */
export class Feature {
  readonly commands = new Map<string, Handler>();
  readonly buttons = new Map<string, Handler>();

  onCommand(name: string, handler: (chat: Chat, text: string, ctx: BotContext) => void): this {
    return this.onSlowCommand(name, (ctx) =>
      ctx.commit((chat) => {
        // A command changes the subject, so the next message no longer answers an earlier question.
        stopListening(chat);
        handler(chat, ctx.said.text, ctx);
      }),
    );
  }

  onPress<Values extends unknown[]>(
    action: Action<Values>,
    handler: (chat: Chat, values: Values, ctx: BotContext) => void,
  ): this {
    return this.onSlowPress(action, (ctx, values) => ctx.commit((chat) => handler(chat, values, ctx)));
  }

  /** For a button that replaces its message with the card that `draw` returns. */
  onPressShow<Values extends unknown[]>(
    action: Action<Values>,
    draw: (chat: Chat, values: Values) => Card | string,
  ): this {
    return this.onPress(action, (chat, values) => chat.show(draw(chat, values)));
  }

  /** For a handler that must wait for something first, and then calls `ctx.commit` itself. */
  onSlowCommand(name: string, handler: (ctx: BotContext) => void | Promise<void>): this {
    this.commands.set(name, handler);
    return this;
  }

  onSlowPress<Values extends unknown[]>(
    action: Action<Values>,
    handler: (ctx: BotContext, values: Values) => void | Promise<void>,
  ): this {
    this.buttons.set(action.name, (ctx, next) => {
      const values = action.parse(ctx.callbackQuery?.data ?? "");

      return values ? handler(ctx, values) : next();
    });
    return this;
  }
}

/** Passes each update to the handler of its name, and on to `next` if there is none. */
export function router(features: Feature[], table: "commands" | "buttons"): Handler {
  const entries = features.flatMap((feature) => [...feature[table]]);
  const handlers = new Map<string | null, Handler>(entries);
  if (handlers.size < entries.length) throw new Error("Two commands, or two buttons, share a name.");

  return (ctx, next) => {
    const handler = handlers.get(table === "commands" ? ctx.said.command : pressedName(ctx));

    return handler ? handler(ctx, next) : next();
  };
}

export const pressedName = (ctx: BotContext): string => ctx.callbackQuery?.data?.split("|")[0] ?? "";

/** The values of one kind of button on a message, in order. They tell what it showed. */
export function shownValues<Values extends unknown[]>(
  shown: Pick<Message, "reply_markup"> | undefined,
  action: Action<Values>,
): Values[] {
  return (shown?.reply_markup?.inline_keyboard ?? []).flat().flatMap((button) => {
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
