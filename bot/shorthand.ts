import type { MiddlewareFn } from "grammy";
import { listeningQuestion } from "../src/engine/questions/question.ts";
import type { BotContext } from "./context.ts";
import { isPlainMessage } from "./feature.ts";

const SPOKEN_COMMANDS: [RegExp, string][] = [
  [/^(cancel|never ?mind|forget it)$/, "cancel"],
  [/^undo( that)?$/, "undo"],
  [/^help$/, "help"],
  [/^(what are|show( me)?|list) my reminders$/, "reminders"],
  [/^(what are|show( me)?|list) my (tasks|to-?dos)$/, "tasks"],
  [/^what(['’]?s| is) (due|on)( for)? this week$/, "week"],
  [/^what(['’]?s| is) (due|on)( for)? today$/, "today"],
];

/** Reads a message as a command when it is that command in words, or what a bare command asked for. */
export function shorthand(): MiddlewareFn<BotContext> {
  return (ctx, next) => {
    if (!isPlainMessage(ctx) || !ctx.said.text) return next();

    const words = ctx.said.text.toLowerCase().replace(/[.!?]$/, "");
    const spoken = SPOKEN_COMMANDS.find(([pattern]) => pattern.test(words))?.[1];
    const asked = listeningQuestion(ctx.scope())?.body;

    if (spoken) ctx.said = { ...ctx.said, command: spoken, text: "" };
    else if (asked?.kind === "argument") ctx.said = { ...ctx.said, command: asked.command };

    return next();
  };
}
