import { type Api, type Bot, BotError, type MiddlewareFn } from "grammy";
import type { Update } from "grammy/types";
import { UserError } from "../src/base/errors.ts";
import { type Message, message } from "../src/base/text/message.ts";
import { t, word } from "../src/base/text/t.ts";
import { clip } from "../src/base/text/words.ts";
import { isStorageFault } from "../src/db/open.ts";
import type { StoredUpdate } from "../src/db/tables.ts";
import { AccessError } from "../src/engine/access/guests.ts";
import { forgetMessageIds, sendEditsAnew, workspaceOfUpdate } from "../src/engine/chats.ts";
import type { Core } from "../src/engine/core.ts";
import { finishUpdate } from "../src/engine/inbox/updates.ts";
import { owe, RANKS, reply } from "../src/engine/outbox/post.ts";
import { patiently } from "../src/engine/patience.ts";
import { inLanguageOf, type Scope, scopeFor } from "../src/engine/scope.ts";
import { mergeAlbum } from "./albums.ts";
import { digestOf } from "./content.ts";
import type { BotContext, Chat, Step } from "./context.ts";
import { fillInText } from "./formatted.ts";
import { readSaid, topicOf, whyUnknown } from "./said.ts";
import { mentionsIn } from "./sightings.ts";
import { withWayBack } from "./way-back.ts";

/** What handling one update has gathered. */
interface Exchange {
  stored: StoredUpdate;
  update: Update;
  steps: Step[];
  toast?: { text: string; isError: boolean };
}

const exchanges = new WeakMap<Update, Exchange>();

function scopeOf(core: Core, { stored, update }: Exchange): Scope {
  const workspace = workspaceOfUpdate(core, stored.chatId);
  if (!workspace) throw new Error("This chat has no workspace.");

  const { message, edited_message: edited, callback_query: press } = update;
  const sent = message ?? edited;

  const scope = scopeFor(core, workspace, {
    userId: (sent ?? press)?.from?.id,
    topicId: topicOf(sent ?? press?.message),
    saidAt: stored.saidAt,
  });

  return { ...scope, mentioned: mentionsIn(sent).map(({ text, user }) => ({ text, userId: user.id })) };
}

/** The first middleware. */
export function joinExchange(core: Core): MiddlewareFn<BotContext> {
  return (ctx, next) => {
    const exchange = exchanges.get(ctx.update);
    if (!exchange) throw new Error("Updates must come through handleStored.");

    const sent = ctx.message ?? ctx.editedMessage;
    for (const each of [sent, sent?.reply_to_message, sent?.external_reply]) fillInText(each);

    ctx.storedId = exchange.stored.id;
    ctx.said = readSaid(sent, ctx.me.username);
    ctx.scope = () => scopeOf(core, exchange);
    ctx.commit = (step) => void exchange.steps.push(step);
    ctx.toast = (text) => {
      exchange.toast = { text, isError: false };
    };

    return next();
  };
}

/** Runs the middleware, then commits its effects, its replies and the update's key together. */
export async function handleStored(core: Core, bot: Bot<BotContext>, stored: StoredUpdate): Promise<void> {
  const update = JSON.parse(stored.payload ?? "{}") as Update;
  const albumId = update.message?.media_group_id;
  if (albumId && stored.messageId === null)
    return mergeAlbum(core, stored.chatId, albumId, bot.botInfo.username);

  const exchange: Exchange = { stored, update, steps: [] };
  exchanges.set(update, exchange);

  await inLanguageOf(core, workspaceOfUpdate(core, stored.chatId), async () => {
    try {
      await bot.handleUpdate(update);
      await commit(core, exchange, exchange.steps);
    } catch (thrown) {
      const error = thrown instanceof BotError ? thrown.error : thrown;
      if (isStorageFault(error)) throw error;

      await commit(core, exchange, refusal(core, exchange, error));
    }
  });

  answerPress(bot.api, exchange);
}

function commit(core: Core, exchange: Exchange, steps: Step[]): Promise<void> {
  const { stored, update } = exchange;
  const sent = update.message ?? update.edited_message;
  const isNewlyRead = sent && steps.length > 0 && stored.messageId === null;
  const read = isNewlyRead ? { messageId: sent.message_id, digest: digestOf(sent) } : undefined;

  return patiently(() => {
    for (const step of steps) {
      const chat = chatOf(scopeOf(core, exchange), exchange);
      inLanguageOf(core, chat.workspace, () => step(chat));
      if (chat.workspace.chatId === stored.chatId) continue;

      // The group has become a supergroup since, where the ids in this update mean nothing.
      sendEditsAnew(chat);
      if (sent) forgetMessageIds(chat);
    }
    finishUpdate(core, stored.id, read);
  }, core.batch);
}

function refusal(core: Core, exchange: Exchange, error: unknown): Step[] {
  if (!(error instanceof UserError)) core.log.error({ err: error }, "An update could not be handled");

  const sent = exchange.update.message ?? exchange.update.edited_message;
  const told =
    error instanceof UserError
      ? word(error.wording)
      : t("Something went wrong on my side, and nothing was changed. Please try again.");
  const text = (error instanceof AccessError && whyUnknown(sent)) || told;
  exchange.toast = { text, isError: true };

  return sent && workspaceOfUpdate(core, exchange.stored.chatId) ? [(chat) => chat.say(`⚠️ ${text}`)] : [];
}

const asMessage = (given: Message | string): Message => (typeof given === "string" ? message(given) : given);

function chatOf(scope: Scope, exchange: Exchange): Chat {
  const pressed = exchange.update.callback_query?.message?.message_id;

  const answers: Omit<Chat, keyof Scope> = {
    say(...messages) {
      for (const each of messages) reply(scope, asMessage(each));
    },
    show: (card) => reply(scope, withWayBack(asMessage(card), exchange.update.callback_query), pressed),
    showButtons(buttons) {
      if (pressed === undefined) return;

      const payload = { type: "buttons", messageId: pressed, buttons } as const;
      owe(scope, { kind: "reply", rank: RANKS.reply, payload });
    },
    toast(text) {
      exchange.toast = { text, isError: false };
    },
  };

  return Object.assign(scope, answers);
}

/** Only stops the button's spinner, so a failure costs nothing. */
function answerPress(api: Api, { update, toast }: Exchange): void {
  if (!update.callback_query) return;

  const notice = toast && { text: clip(toast.text, 200), show_alert: toast.isError };
  api.answerCallbackQuery(update.callback_query.id, notice).catch(() => {});
}
