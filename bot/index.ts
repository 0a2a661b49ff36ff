import { Bot, Composer, type Middleware, type NextFunction } from "grammy";
import { t } from "../src/base/text/t.ts";
import { justAsked, onYes, passOver } from "../src/chat/questions/confirmation.ts";
import { patiently } from "../src/engine/patience.ts";
import { stopListening } from "../src/engine/questions/question.ts";
import { readIntent } from "../src/language/intent/read.ts";
import { yesOrNo } from "../src/language/yes-no.ts";
import { MINUTE } from "../src/time/units.ts";
import { access } from "./access.ts";
import { takeAddresses } from "./addresses.ts";
import { lateCaption } from "./albums.ts";
import { clientOptions } from "./api.ts";
import type { BotContext, BotParts } from "./context.ts";
import { joinExchange } from "./exchange.ts";
import { isPlainMessage, router } from "./feature.ts";
import { followAddresses } from "./features/calendars.ts";
import { followEdit, onlyRealEdits } from "./features/edits.ts";
import { allFeatures } from "./features/index.ts";
import { keepForward } from "./features/notes.ts";
import { voice } from "./features/voice.ts";
import { performer } from "./operations.ts";
import { situationOf } from "./situation.ts";

interface Scenes {
  firstRun: Middleware<BotContext>;
  forms: Middleware<BotContext>;
}

// The outbox and /export have clients of their own.
const TIMEOUT = 2 * MINUTE;

/** Commands and buttons are found by their name. Any other message is read into an intent, which is performed. */
export function createBot(parts: BotParts, scenes: Scenes): Bot<BotContext> {
  const { token, transformer } = parts.link;
  const bot = new Bot<BotContext>(token, { client: clientOptions(parts.link, TIMEOUT) });
  if (transformer) bot.api.config.use(transformer);

  const features = allFeatures(parts);
  const commands = router(features, "commands");
  const buttons = router(features, "buttons");

  // Forms have commands and buttons of their own.
  const forms = new Composer(scenes.forms).middleware();
  const runCommand = new Composer(commands, forms, unknownCommand).middleware();
  const perform = performer(parts, runCommand);

  bot.use(
    joinExchange(parts.core),
    access(parts),
    takeAddresses,
    onlyRealEdits,
    scenes.firstRun,
    lateCaption,
    voice(parts),
  );
  bot.on("callback_query", buttons, forms, unknownButton);
  bot.on("edited_message", followEdit);
  bot.on("message", passOverConfirmations);
  bot.on("message").filter(({ addresses }) => addresses.length > 0, followAddresses);
  bot.on("message:forward_origin", keepForward);

  bot.filter(isPlainMessage, async (ctx) => {
    const { situation, intent, yieldsToForm } = await patiently(() => {
      const situation = situationOf(ctx, parts.model !== undefined);

      return { situation, ...readIntent(ctx.said.text, situation) };
    });

    // A bare command stops waiting for its argument once the subject has changed.
    if (ctx.said.text && situation.question?.wants === "argument" && intent.kind !== "command")
      ctx.commit(stopListening);

    return yieldsToForm ? forms(ctx, () => perform(ctx, intent)) : perform(ctx, intent);
  });
  bot.on("message", runCommand);

  return bot;
}

/** Once a person has written something else, their yes is no longer for an earlier question. */
function passOverConfirmations(ctx: BotContext, next: NextFunction): Promise<void> {
  const isAnswer =
    isPlainMessage(ctx) && !ctx.message?.forward_origin && yesOrNo(ctx.said.text) !== undefined;
  const asked = isAnswer ? [] : justAsked(ctx.scope()).filter(onYes);
  if (asked.length > 0) ctx.commit((chat) => passOver(chat, asked));

  return next();
}

/** In a group, an unknown command that names no bot is probably another bot's. */
function unknownCommand(ctx: BotContext): void {
  if (ctx.chat?.type === "private" || ctx.said.namesBot)
    ctx.commit((chat) => chat.say(t("I don't know that command. /help lists them.")));
}

function unknownButton(ctx: BotContext): void {
  ctx.toast(
    ctx.chat?.type === "private"
      ? t("That button is out of date.")
      : t("That button is out of date, or is for someone else."),
  );
}
