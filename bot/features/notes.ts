import type { Filter } from "grammy";
import { UserError } from "../../src/base/errors.ts";
import { LIMITS } from "../../src/base/limits.ts";
import { type Attachment, isAlbum, type Media } from "../../src/base/text/attachment.ts";
import type { Message } from "../../src/base/text/message.ts";
import { paragraphs } from "../../src/base/text/rich.ts";
import { phrase, t } from "../../src/base/text/t.ts";
import { isBareLink } from "../../src/base/text/tags.ts";
import { keepAsReminder } from "../../src/chat/actions.ts";
import { searchCard, searchItems } from "../../src/chat/agenda/search.ts";
import { saveEachLink } from "../../src/chat/bulk/links.ts";
import { askForArgument, askForText } from "../../src/chat/questions/answers.ts";
import { PAGE_SIZE } from "../../src/engine/cards/paging.ts";
import { receipt } from "../../src/engine/changes/hooks.ts";
import { findItem } from "../../src/engine/changes/items.ts";
import { owe, RANKS } from "../../src/engine/outbox/post.ts";
import { patiently } from "../../src/engine/patience.ts";
import { ask, findQuestion, stopListening } from "../../src/engine/questions/question.ts";
import { searchAllPage } from "../../src/features/briefing/actions.ts";
import { namedEventsCard } from "../../src/features/calendars/cards/events.ts";
import { comingEventsNamed } from "../../src/features/calendars/events.ts";
import { hasDeletedLists, listsCard, withListHits } from "../../src/features/lists/cards.ts";
import { searchLists } from "../../src/features/lists/find.ts";
import * as actions from "../../src/features/notes/actions.ts";
import { noteCard, noteList, searchResults } from "../../src/features/notes/cards/notes.ts";
import { searchFor } from "../../src/features/notes/meaning.ts";
import { flagNote, hasNotes, saveNote } from "../../src/features/notes/operations.ts";
import { saveAndRead } from "../../src/features/notes/pages/links.ts";
import { type Search, searchNotes } from "../../src/features/notes/search.ts";
import type { IntentOf } from "../../src/language/intent.ts";
import { withHiddenLinks } from "../content.ts";
import type { BotContext, BotParts, Chat } from "../context.ts";
import { Feature } from "../feature.ts";
import { authorOf, repliedTo } from "../said.ts";
import { attachmentOf, sourceOf } from "../source.ts";

const askForSearch = (chat: Chat): Message =>
  askForArgument(chat, "search", t("What should I look for? Next time you can type “/search plumber”."));

export function notes({ core }: BotParts): Feature {
  /** With `isWide`, reminders, tasks and schedules come before the notes. It gives the card, for the stored search's id. */
  async function find(
    ctx: BotContext,
    sought: Search,
    page: number,
    isWide: boolean,
  ): Promise<(chat: Chat, id: number) => Message> {
    const scope = ctx.scope();
    const items = isWide ? await patiently(() => searchItems(scope, sought.query)) : [];
    const offset = Math.max(0, page * PAGE_SIZE - items.length);
    const hits = await searchNotes(core, scope.workspace.id, sought, { limit: PAGE_SIZE, offset });

    const onLists = isWide && page === 0 ? await patiently(() => searchLists(scope, sought.query)) : [];

    const events =
      isWide && page === 0 ? await patiently(() => comingEventsNamed(scope, sought.query).fitting) : [];

    return (chat, id) => {
      if (!isWide) return searchResults(chat, { ...sought, id }, hits, page);

      const card = searchCard(chat, { ...sought, id }, items, hits, page);
      const found = items.length + hits.total > 0 ? card : null;
      const withLists = onLists.length > 0 ? withListHits(found, onLists) : found;

      return events.length > 0
        ? { ...withLists, ...paragraphs(withLists, namedEventsCard(chat, events)) }
        : (withLists ?? card);
    };
  }

  async function search(ctx: BotContext, isWide: boolean): Promise<void> {
    const query = ctx.said.text;
    ctx.commit(stopListening);
    if (!query)
      return ctx.commit((chat) => chat.say(isWide ? askForSearch(chat) : noteList(chat, "notes", 0)));

    const sought = await searchFor(core, ctx.scope().workspace.id, query);
    const card = await find(ctx, sought, 0, isWide);

    ctx.commit((chat) => chat.say(card(chat, ask(chat, { kind: "search", ...sought }))));
  }

  async function turn(ctx: BotContext, [id, page]: [number, number], isWide: boolean): Promise<void> {
    const card = await find(ctx, findQuestion(ctx.scope(), id, "search"), page, isWide);

    ctx.commit((chat) => chat.show(card(chat, id)));
  }

  return new Feature()
    .onSlowCommand("search", (ctx) => search(ctx, true))
    .onSlowCommand("notes", (ctx) => search(ctx, false))
    .onSlowPress(searchAllPage, (ctx, values) => turn(ctx, values, true))
    .onSlowPress(actions.searchPage, (ctx, values) => turn(ctx, values, false))
    .onCommand("note", noteCommand)
    .onCommand("memories", (chat) => chat.say(noteList(chat, "memories", 0)))
    .onCommand("trash", trash)
    .onPressShow(actions.notesPage, (chat, [shelf, page]) => noteList(chat, shelf, page))
    .onPressShow(actions.openNote, (chat, [id]) => noteCard(chat, findItem(chat, "note", id)))
    .onPress(actions.markNote, (chat, [id, flag, on]) => {
      const change = flagNote(chat, { id, flag, on });

      // A second press must not replace the card that holds Undo.
      if (flag !== "trashed") chat.show(noteCard(chat, change.item));
      else if (change.outcome === "unchanged") chat.toast(t("Already done."));
      else chat.show(receipt(chat, on ? change : { ...change, outcome: "undone" }));
    })
    .onPressShow(actions.rewriteNote, (chat, [noteId]) => {
      const question = t("Send the new text. Tap the old one to copy it.");

      return askForText(chat, { kind: "noteText", noteId }, question, findItem(chat, "note", noteId).text);
    })
    .onPress(actions.resendFile, (chat, [id]) => showFile(chat, findItem(chat, "note", id)));
}

function trash(chat: Chat): void {
  const hasLists = hasDeletedLists(chat);

  if (!hasLists || hasNotes(chat, "trash")) chat.say(noteList(chat, "trash", 0));
  if (hasLists) chat.say(listsCard(chat, true, 0));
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
    const usage = t("What is the note? Next time you can type “/note Call the plumber #home”.");

    if (typed) saveAndRead(chat, { text: typed, sourceMessageId: messageId ?? undefined });
    else chat.say(askForArgument(chat, "note", usage));
    return;
  }

  const replied = repliedTo(ctx.msg);
  const byOther = replied && replied.from?.id !== chat.userId ? replied.from?.first_name : undefined;
  const elsewhere = ctx.msg?.external_reply?.origin ?? replied?.forward_origin;
  const origin = elsewhere ? authorOf(elsewhere) : byOther;

  keep(chat, { ...attachment, text: [attachment.text, typed].filter(Boolean).join("\n") }, origin);
}

function keep(chat: Chat, attachment: Attachment, origin?: string): void {
  const text = attachment.text || (attachment.media && nameOf(attachment.media));
  if (!text)
    throw new UserError(phrase("I can keep text, links, photos and files, but not that kind of message."));

  const file = attachment.media && { ...attachment, text: "" };
  const input = { text, origin, attachment: file };

  // A post that merely holds a link is saved for its own words, and its page is read on request.
  if (isBareLink(text) && !file) {
    saveAndRead(chat, input);
    return;
  }

  const card = receipt(chat, saveNote(chat, input));
  chat.say(origin === undefined ? card : withReminderButton(chat, card, attachment));
}

/** The button asks when. It is given no text to read a time from, since the words are someone else's. */
function withReminderButton(chat: Chat, card: Message, attachment: Attachment): Message {
  const id = ask(chat, { kind: "unsorted", text: "", messageId: null, attachment });

  return { ...card, buttons: [[keepAsReminder.button(t("Set a reminder"), id)], ...(card.buttons ?? [])] };
}

/** The text of a note whose file came with no words. */
function nameOf(media: Media): string {
  const { type } = media;

  return isAlbum(media)
    ? t("{type, select, photo {Photos} video {Videos} other {Files}}", { type })
    : t(
        "{type, select, photo {Photo} video {Video} audio {Audio} voice {Voice} animation {Animation} sticker {Sticker} video_note {Video note} other {Document}}",
        { type },
      );
}

/** A forwarded message is someone else's text, so it is kept and never obeyed. */
export function keepForward(ctx: Filter<BotContext, "message:forward_origin">): void {
  const { message: sent, said } = ctx;
  const attachment = attachmentOf(ctx.scope(), sent);
  const text = [attachment.text, sent.voice && said.text].filter(Boolean).join("\n");

  ctx.commit((chat) => keep(chat, { ...attachment, text }, authorOf(sent.forward_origin)));
}

export function saveFile({ message: sent, commit }: BotContext): void {
  if (sent) commit((chat) => keep(chat, attachmentOf(chat, sent)));
}

export function saveLinks(chat: Chat, { texts }: IntentOf<"saveLinks">, ctx: BotContext): void {
  const most = LIMITS.linksPerMessage;
  if (texts.length > most)
    throw new UserError(
      phrase("That is over {most} links. Nothing is saved; send them in smaller batches.", { most }),
    );

  saveEachLink(chat, texts, ctx.msgId);
}

export function remember(chat: Chat, { text }: IntentOf<"remember">, ctx: BotContext): void {
  const source = sourceOf(chat, ctx).attachment;
  const attachment = source?.media && { ...source, text: "" };

  chat.say(receipt(chat, saveNote(chat, { text, kind: "memory", attachment, sourceMessageId: ctx.msgId })));
}
