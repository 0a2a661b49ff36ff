import { badRequest, Refusal } from "./refusal.ts";

/** Who exists, and where the bot may write. */
export function createChats() {
  const chats = new Map();
  const userIds = new Set();

  return {
    open(id, type, user) {
      userIds.add(user.id);
      if (!chats.has(id)) chats.set(id, newChat(id, type, user));

      const chat = chats.get(id);
      if (chat.type !== type) throw new Error(`Chat ${id} is a ${chat.type} chat, not a ${type} one.`);
      if (!chat.members.has(user.id)) chat.members.set(user.id, { status: "member" });

      return chat;
    },

    reach(chatId) {
      if (chatId == null || chatId === "") throw badRequest("chat_id is empty");

      const chat = chats.get(Number(chatId));
      if (!chat && !userIds.has(Number(chatId))) throw badRequest("chat not found");
      if (chat?.removed) throw new Refusal(403, `Forbidden: ${describeRemoval(chat)}`);
      if (!chat?.started) throw new Refusal(403, "Forbidden: bot can't initiate conversation with a user");

      if (chat.migratedTo) {
        const parameters = { migrate_to_chat_id: chat.migratedTo.id };
        throw badRequest("group chat was upgraded to a supergroup chat", { parameters, excused: true });
      }

      return chat;
    },
  };
}

function newChat(id, type, user) {
  const isPrivate = type === "private";
  const name = isPrivate ? { first_name: user.first_name, username: user.username } : { title: "Test group" };

  return {
    id,
    type,
    wire: { id, type, ...name },
    started: !isPrivate,
    removed: false,
    migratedTo: null,
    members: new Map(),
    hidesMembers: false,
    botIsAdmin: false,
    writeRefusal: undefined,
    lastBot: undefined,
    lastMessageId: 0,
    // By message id: `wire` is the Message as the API shows it, and `sent` the record of one by the bot.
    history: new Map(),
    topics: new Map(),
  };
}

function describeRemoval({ type }) {
  return type === "private" ? "bot was blocked by the user" : `bot was kicked from the ${type} chat`;
}

/** A topic's id is the id of the service message that created it. */
export function openTopic(chat, topicId, user, at) {
  if (chat.topics.has(topicId)) return;

  if (chat.type !== "private") chat.wire.is_forum = true;
  chat.lastMessageId = Math.max(chat.lastMessageId, topicId);

  const creation = {
    ...envelope(chat, topicId, user, at, topicId),
    forum_topic_created: { name: `Topic ${topicId}`, icon_color: 7322096 },
  };
  chat.topics.set(topicId, { creation, deleted: false });
}

export function checkTopic(chat, topicId) {
  if (topicId == null) return;

  const topic = chat.topics.get(topicId);
  if (!topic || topic.deleted) throw badRequest("message thread not found", { excused: Boolean(topic) });
}

/** Adds a message to the chat and returns its history entry. */
export function post(chat, { from, at, topicId, repliedTo, content }) {
  const wire = { ...envelope(chat, ++chat.lastMessageId, from, at, topicId), ...content };

  // In a topic, a message that replies to nothing appears to reply to the topic's creation.
  const parent = repliedTo ?? chat.topics.get(topicId)?.creation;
  if (parent) {
    const { reply_to_message: _, ...withoutGrandparent } = parent;
    wire.reply_to_message = withoutGrandparent;
  }

  if (from.is_bot) chat.lastBot = from.id;

  const entry = { wire, sent: null, deletedBy: null };
  chat.history.set(wire.message_id, entry);
  return entry;
}

export function remove(entry, by) {
  entry.deletedBy = by;
  if (entry.sent) entry.sent.deleted = true;
}

function envelope(chat, id, from, at, topicId) {
  const topic = topicId == null ? {} : { message_thread_id: topicId, is_topic_message: true };
  return { message_id: id, from, chat: chat.wire, date: toSeconds(at), ...topic };
}

export function toSeconds(milliseconds) {
  return Math.floor(milliseconds / 1000);
}
