import { isDeepStrictEqual } from "node:util";
import { checkTopic, post, remove, toSeconds } from "./chats.ts";
import { checkAudio } from "./check-audio.ts";
import { checkKeyboard } from "./check-keyboard.ts";
import { checkMessage } from "./check-message.ts";
import { MEDIA_TYPES, mediaFields } from "./files.ts";
import { badRequest, Refusal } from "./refusal.ts";

const UPLOAD_LIMIT = 50 * 1024 * 1024;
const DELETION_SECONDS = 48 * 3600;
const CHAT_ACTION =
  /^(typing|choose_sticker|find_location|upload_(photo|document)|(record|upload)_(video|voice|video_note))$/;
const NOT_MODIFIED =
  "message is not modified: specified new message content and reply markup are exactly the same as a current content and reply markup of the message";

/** The methods that write to a chat. */
export function messageMethods(world) {
  const { bot, chats, files, now } = world;

  function send(payload, mediaType, uploads, album) {
    const chat = chats.reach(payload.chat_id);
    if (chat.writeRefusal) throw badRequest(chat.writeRefusal, { excused: true });
    checkTopic(chat, payload.message_thread_id);
    checkContent(payload, chat);

    const repliedTo = findRepliedTo(chat, payload);
    const media = mediaType && findMedia(mediaType, payload[mediaType], uploads);
    if (mediaType === "audio") checkAudio(payload, uploads);
    if (!album?.isAdmitted) world.admit(chat);

    const { title, performer, duration } = payload;
    const at = now();
    const topicId = payload.message_thread_id ?? repliedTo?.message_thread_id;
    const content = media && { ...mediaFields(media), media_group_id: album?.id };
    const entry = post(chat, { from: bot, at, topicId, repliedTo, content });
    const text = (media ? payload.caption : payload.text) ?? "";

    entry.sent = {
      id: entry.wire.message_id,
      chatId: chat.id,
      topicId,
      replyTo: repliedTo?.message_id,
      silent: Boolean(payload.disable_notification),
      opensReply: payload.reply_markup?.force_reply === true,
      linkPreview: payload.link_preview_options,
      media: media && { type: media.type, fileId: media.fileId, name: media.name, bytes: media.bytes },
      audio: mediaType === "audio" ? { title, performer, duration } : undefined,
      albumId: album?.id,
      at,
      edits: 0,
      firstText: text,
      deleted: false,
    };
    world.messages.push(entry.sent);

    const entities = (media ? payload.caption_entities : payload.entities) ?? [];
    return show("sent", entry, { text, entities, replyMarkup: payload.reply_markup });
  }

  function findMedia(type, reference, uploads) {
    if (typeof reference !== "string") throw badRequest(`there is no ${type} in the request`);

    if (reference.startsWith("attach://")) {
      const upload = uploads[reference.slice("attach://".length)];
      if (!upload?.bytes.length) throw badRequest("file must be non-empty");
      if (upload.bytes.length > UPLOAD_LIMIT) throw badRequest("file is too big");
      return files.add(type, upload);
    }

    const file = files.withId(reference);
    if (!file) throw badRequest("wrong file identifier/HTTP URL specified");
    if (file.type !== type) throw badRequest(`can't use file of type ${file.type} as ${type}`);
    return file;
  }

  function edit(entry, { text, entities, reply_markup, link_preview_options: linkPreview }) {
    const { sent } = entry;
    if (reply_markup && !reply_markup.inline_keyboard) throw badRequest("inline keyboard expected");

    const before = [sent.text.trim(), sent.entities, sent.buttons, sent.linkPreview];
    const after = [text.trim(), entities ?? [], buttonsOf(reply_markup), linkPreview];
    if (isDeepStrictEqual(before, after)) throw badRequest(NOT_MODIFIED, { excused: true });

    sent.edits += 1;
    sent.linkPreview = linkPreview;
    entry.wire.edit_date = toSeconds(now());

    return show("edited", entry, { text, entities: entities ?? [], replyMarkup: reply_markup });
  }

  /** Keeps the test's record and the API's Message in step. */
  function show(kind, { sent, wire }, { text, entities, replyMarkup }) {
    const buttons = buttonsOf(replyMarkup);
    Object.assign(sent, { text, entities, replyMarkup, buttons });

    wire[sent.media ? "caption" : "text"] = text || undefined;
    wire[sent.media ? "caption_entities" : "entities"] = entities.length > 0 ? entities : undefined;
    wire.reply_markup = buttons.length > 0 ? { inline_keyboard: buttons } : undefined;

    world.record(kind, sent.chatId, text, sent, buttons);
    return wire;
  }

  const mediaMethods = Object.entries(MEDIA_TYPES).map(([type, { method }]) => [
    method,
    (payload, { uploads }) => send({ [type]: undefined, ...payload }, type, uploads),
  ]);

  return {
    ...Object.fromEntries(mediaMethods),

    sendMessage: (payload) => send(payload),

    sendMediaGroup({ media, ...payload }) {
      checkAlbum(media);
      const id = `sent-${world.messages.length}`;

      return media.map(({ type, media: fileId }, index) =>
        send({ ...payload, [type]: fileId }, type, {}, { id, isAdmitted: index > 0 }),
      );
    },

    editMessageText(payload) {
      const chat = chats.reach(payload.chat_id);
      checkContent(payload, chat);

      const entry = findEditable(chat, payload.message_id);
      if (entry.sent.media) throw badRequest("there is no text in the message to edit");
      return edit(entry, payload);
    },

    editMessageReplyMarkup({ chat_id, message_id, reply_markup }) {
      const chat = chats.reach(chat_id);
      const reason = checkKeyboard(reply_markup, chat.type === "private");
      if (reason) throw badRequest(reason);

      const entry = findEditable(chat, message_id);
      const { text, entities, linkPreview } = entry.sent;
      return edit(entry, { text, entities, reply_markup, link_preview_options: linkPreview });
    },

    deleteMessage({ chat_id, message_id }) {
      const entry = findMessage(chats.reach(chat_id), message_id, "message to delete not found");
      if (toSeconds(now()) - entry.wire.date > DELETION_SECONDS) throw badRequest("message can't be deleted");

      remove(entry, "bot");
      return true;
    },

    sendChatAction({ chat_id, message_thread_id, action }) {
      checkTopic(chats.reach(chat_id), message_thread_id);
      if (!CHAT_ACTION.test(action)) throw badRequest("wrong parameter action in request");
      return true;
    },

    answerCallbackQuery({ callback_query_id, text = "" }) {
      if (!String(text).isWellFormed()) throw badRequest("text must be encoded in UTF-8");
      if ([...String(text)].length > 200) throw badRequest("MESSAGE_TOO_LONG");

      const query = world.queries.get(callback_query_id);
      if (!query) {
        const reason = "query is too old and response timeout expired or query ID is invalid";
        throw badRequest(reason, { excused: true });
      }

      world.queries.delete(callback_query_id);
      if (text) {
        query.toasts.push(text);
        world.record("toast", query.message.chatId, text, query.message);
      }
      return true;
    },
  };
}

function checkAlbum(media) {
  if (!(media?.length >= 2 && media.length <= 10)) throw badRequest("wrong number of messages in the album");

  const kinds = new Set(media.map(({ type }) => (type === "video" ? "photo" : type)));
  if (kinds.size > 1 || !["photo", "document", "audio"].some((kind) => kinds.has(kind)))
    throw badRequest("these media types can't be mixed in an album");
}

function checkContent(payload, chat) {
  const description = checkMessage(payload, { isPrivate: chat.type === "private" });
  if (description) throw new Refusal(400, description);
}

function buttonsOf(markup) {
  return (markup?.inline_keyboard ?? []).filter((row) => row.length > 0);
}

function findMessage(chat, messageId, reason) {
  const entry = chat.history.get(Number(messageId));
  if (!entry || entry.deletedBy) throw badRequest(reason, { excused: entry?.deletedBy === "user" });

  return entry;
}

function findEditable(chat, messageId) {
  const entry = findMessage(chat, messageId, "message to edit not found");

  // A reply keyboard, its removal and a forced reply all make a message final.
  const isFinal = entry.sent?.replyMarkup && !entry.sent.replyMarkup.inline_keyboard;
  if (!entry.sent || isFinal) throw badRequest("message can't be edited");

  return entry;
}

function findRepliedTo(chat, payload) {
  const { message_id, allow_sending_without_reply } = payload.reply_parameters ?? {};
  if (message_id == null) return undefined;

  const entry = chat.history.get(Number(message_id));
  if (allow_sending_without_reply && (!entry || entry.deletedBy)) return undefined;

  return findMessage(chat, message_id, "message to be replied not found").wire;
}
