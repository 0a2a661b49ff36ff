import { UserError } from "../../src/base/errors.ts";
import { type Attachment, mediaName } from "../../src/base/text/attachment.ts";
import { isBareLink } from "../../src/base/text/tags.ts";
import { capitalised } from "../../src/base/text/words.ts";
import { askForArgument, askForText } from "../../src/chat/questions/answers.ts";
import * as actions from "../../src/engine/cards/actions.ts";
import { PAGE_SIZE } from "../../src/engine/cards/paging.ts";
import { receipt } from "../../src/engine/changes/hooks.ts";
import { findItem } from "../../src/engine/changes/items.ts";
import { vectorOf } from "../../src/engine/metering.ts";
import { owe, RANKS } from "../../src/engine/outbox/post.ts";
import { ask, findQuestion, stopListening } from "../../src/engine/questions/question.ts";
import { noteCard, noteList, searchResults } from "../../src/features/notes/cards/notes.ts";
import { flagNote, saveNote } from "../../src/features/notes/operations.ts";
import { saveAndRead } from "../../src/features/notes/pages/links.ts";
import { type Hits, type Search, searchNotes } from "../../src/features/notes/search.ts";
import { withHiddenLinks } from "../content.ts";
import type { BotContext, BotParts, Chat, Step } from "../context.ts";
import { Feature, isCommand, isPlainMessage } from "../feature.ts";
import { authorOf, repliedTo } from "../said.ts";
import { attachmentOf, sourceOf } from "../source.ts";

const ASKS_FOR_NOTES = /^what (?:did|have) i (?:saved?|noted?|write|written) (?:about|on) (.{1,200}?)\??$/i;

export function notes({ core, model }: BotParts): Feature {
  const feature = new Feature();

  // "/notes #home" is a search. So is a question about notes, when no model is there to answer it.
  const asked = (ctx: BotContext): string | undefined => {
    if (isCommand("notes")(ctx)) return ctx.said.text || undefined;

    return !model && isPlainMessage(ctx) ? ASKS_FOR_NOTES.exec(ctx.said.text)?.[1] : undefined;
  };

  const hitsOn = (page: number, search: Search, ctx: BotContext): Promise<Hits> =>
    searchNotes(core, ctx.scope().workspace.id, search, { limit: PAGE_SIZE, offset: page * PAGE_SIZE });

  feature.filter(
    (ctx) => isCommand("search")(ctx) || asked(ctx) !== undefined,
    async (ctx) => {
      const query = asked(ctx) ?? ctx.said.text;
      const search = { query, vector: await vectorOf(core, model, ctx.scope().workspace.id, query) };
      const hits = await hitsOn(0, search, ctx);

      ctx.commit((chat) => {
        stopListening(chat);
        chat.say(
          query
            ? searchResults(chat, { query, id: ask(chat, { kind: "search", ...search }) }, hits, 0)
            : askForArgument(
                chat,
                "search",
                "What should I look for? Next time you can type “/search plumber”.",
              ),
        );
      });
    },
  );

  feature.use(async (ctx, next) => {
    const pressed = actions.searchPage.parse(ctx.callbackQuery?.data ?? "");
    if (!pressed) return next();

    const [id, page] = pressed;
    const search = findQuestion(ctx.scope(), id, "search");
    const hits = await hitsOn(page, search, ctx);

    ctx.commit((chat) => chat.show(searchResults(chat, { ...search, id }, hits, page)));
  });

  return feature
    .onCommand("note", noteCommand)
    .onCommand("notes", (chat) => chat.say(noteList(chat, "notes", 0)))
    .onCommand("memories", (chat) => chat.say(noteList(chat, "memories", 0)))
    .onCommand("trash", (chat) => chat.say(noteList(chat, "trash", 0)))
    .onPress(actions.notesPage, (chat, [shelf, page]) => chat.show(noteList(chat, shelf, page)))
    .onPress(actions.openNote, (chat, [id]) => chat.show(noteCard(chat, findItem(chat, "note", id))))
    .onPress(actions.markNote, (chat, [id, flag, on]) => {
      const change = flagNote(chat, { id, flag, on });

      // A second press must not replace the card that holds Undo.
      if (flag !== "trashed") chat.show(noteCard(chat, change.item));
      else if (change.outcome === "unchanged") chat.toast("Already done.");
      else chat.show(receipt(chat, on ? change : { ...change, outcome: "undone" }));
    })
    .onPress(actions.rewriteNote, (chat, [noteId]) =>
      chat.show(
        askForText(
          chat,
          { kind: "noteText", noteId },
          "Send the new text. Tap the old one to copy it.",
          findItem(chat, "note", noteId).text,
        ),
      ),
    )
    .onPress(actions.resendFile, (chat, [id]) => showFile(chat, findItem(chat, "note", id)));
}

export function showFile(chat: Chat, { attachment }: { attachment: Attachment | null }): void {
  const media = attachment?.media;

  if (media)
    owe(chat, { kind: "reply", rank: RANKS.reply, topicId: chat.topicId, payload: { type: "media", media } });
}

function noteCommand(chat: Chat, text: string, ctx: BotContext): void {
  const { attachment, messageId } = sourceOf(chat, ctx);
  const typed = ctx.msg ? withHiddenLinks(text, ctx.msg) : text;

  if (!attachment) {
    if (typed) saveAndRead(chat, { text: typed, sourceMessageId: messageId ?? undefined });
    else
      chat.say(
        askForArgument(
          chat,
          "note",
          "What is the note? Next time you can type “/note Call the plumber #home”.",
        ),
      );
    return;
  }

  const replied = repliedTo(ctx.msg);
  const byOther = replied && replied.from?.id !== chat.userId ? replied.from?.first_name : undefined;
  const elsewhere = ctx.msg?.external_reply?.origin ?? replied?.forward_origin;
  const origin = elsewhere ? authorOf(elsewhere) : byOther;

  keep(chat, { ...attachment, text: [attachment.text, typed].filter(Boolean).join("\n") }, origin);
}

function keep(chat: Chat, attachment: Attachment, origin?: string): void {
  const kind = attachment.media && mediaName(attachment.media);
  const text = attachment.text || (kind && capitalised(kind));
  if (!text) throw new UserError("I can keep text, links, photos and files, but not that kind of message.");

  const file = attachment.media && { ...attachment, text: "" };
  const input = { text, origin, attachment: file };

  // A post that merely holds a link is saved for its own words, and its page is read on request.
  if (isBareLink(text) && !file) saveAndRead(chat, input);
  else chat.say(receipt(chat, saveNote(chat, input)));
}

/** A forwarded message is someone else's text, so it is kept and never obeyed. */
export function keepForward(ctx: BotContext): Step | null {
  const { message: sent, said } = ctx;
  const origin = sent?.forward_origin;
  if (!origin) return null;

  const attachment = attachmentOf(ctx.scope(), sent);
  const text = [attachment.text, sent.voice && said.text].filter(Boolean).join("\n");

  return (chat) => keep(chat, { ...attachment, text }, authorOf(origin));
}

export function keepFile(ctx: BotContext): Step | null {
  const sent = ctx.message;
  const attachment = sent && !sent.voice && !sent.sticker ? attachmentOf(ctx.scope(), sent) : undefined;

  return attachment?.media ? (chat) => keep(chat, attachment) : null;
}
