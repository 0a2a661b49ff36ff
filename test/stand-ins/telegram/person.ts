import { openTopic, post, remove, toSeconds } from "./chats.ts";
import { detectEntities } from "./detect-entities.ts";
import { mediaFields } from "./files.ts";
import { disguise, memberActions } from "./members.ts";

let lastQueryId = 0;
let lastAlbumId = 0;

/** One person in one chat, or in one topic of it. Their messages are returned as Bot API Messages. */
export function createPerson(world, { user: profile, id = profile.id, type = "private", topicId: topic }) {
  const { bot, now, updates } = world;
  const user = { is_bot: false, first_name: "Test", ...profile };
  const firstChat = world.chats.open(id, type, user);
  const toasts = [];

  // Topic 1 is General, whose messages carry no thread id.
  const topicId = topic === 1 ? undefined : (topic ?? undefined);
  if (topicId) openTopic(firstChat, topicId, user, now());

  const here = () => firstChat.migratedTo ?? firstChat;

  function entryOf(message) {
    const chatId = message.chatId ?? message.chat?.id;
    const entry = (chatId === firstChat.id ? firstChat : here()).history.get(
      message.message_id ?? message.id,
    );
    if (!entry || entry.wire.chat.id !== chatId) throw new Error(`That message is not in chat ${here().id}.`);

    return entry;
  }

  function deliver(kind, content) {
    if (!here().removed) updates.push(kind, content);
  }

  function write(content, shown, { replyTo, forwardedFrom, quote, replyAcross, as } = {}) {
    const chat = here();
    const repliedTo = replyTo && entryOf(replyTo).wire;
    const forward = forwardedFrom && { forward_origin: originOf(forwardedFrom, toSeconds(now())) };
    const entry = post(chat, {
      from: user,
      at: now(),
      topicId,
      repliedTo,
      content: {
        ...content,
        ...forward,
        ...disguise(chat, as),
        ...(replyAcross && externalReply(replyAcross, toSeconds(now()))),
        ...(quote && { quote: { text: quote, position: 0, is_manual: true } }),
      },
    });
    const message = structuredClone(entry.wire);

    chat.started = true;
    world.record("user", chat.id, shown, message);
    if (reachesBot(world, chat, message)) deliver("message", message);
    return message;
  }

  function announce(chat, content) {
    deliver("message", post(chat, { from: user, at: now(), content }).wire);
  }

  function setMembership(status) {
    const chat = here();
    const before = chat.removed ? "kicked" : status === "kicked" ? "member" : "left";
    const member = (as) => ({ user: bot, status: as, until_date: as === "kicked" ? 0 : undefined });

    chat.removed = status === "kicked";
    chat.started = true;
    updates.push("my_chat_member", {
      chat: chat.wire,
      from: user,
      date: toSeconds(now()),
      old_chat_member: member(before),
      new_chat_member: member(status),
    });
  }

  function pressButton(data, message, label) {
    if (!message) throw new Error("The bot has sent nothing here to press a button on.");

    const { wire, sent, deletedBy } = entryOf(message);
    const queryId = String(++lastQueryId);

    world.queries.set(queryId, { message: sent, toasts });
    world.record("user", sent.chatId, `[${label}]`, sent);
    deliver("callback_query", {
      id: queryId,
      from: user,
      // Date 0 is how Telegram marks a message that it can no longer show.
      message: deletedBy ? { chat: wire.chat, message_id: wire.message_id, date: 0 } : wire,
      chat_instance: String(sent.chatId),
      data,
    });
  }

  const person = {
    ...memberActions(world, user, here),
    user,
    topicId,

    get id() {
      return here().id;
    },
    get messages() {
      const isHere = ({ chatId }) => chatId === firstChat.id || chatId === here().id;
      return world.messages.filter((sent) => isHere(sent) && sent.topicId === topicId && !sent.deleted);
    },
    get last() {
      return person.messages.at(-1);
    },
    get toasts() {
      return [...toasts];
    },

    say(text, options = {}) {
      return write({ text, entities: detectEntities(text, options.entities) }, text, options);
    },

    edit(message, text) {
      const { wire } = entryOf(message);
      const entities = detectEntities(text);
      const content = "text" in wire ? { text, entities } : { caption: text, caption_entities: entities };
      const edited = structuredClone(Object.assign(wire, content, { edit_date: toSeconds(now()) }));

      world.record("user", here().id, `(edited) ${text}`, edited);
      if (reachesBot(world, here(), edited)) deliver("edited_message", edited);
      return edited;
    },

    /** Telegram may report a reaction as an edit that changed nothing. */
    react(message) {
      const touched = { ...entryOf(message).wire, edit_date: toSeconds(now()) };

      if (reachesBot(world, here(), touched)) deliver("edited_message", touched);
    },

    /** Any other kind of message, by its fields, such as `rich_message` or `checklist`. */
    send: (content, options) => write(content, `(${Object.keys(content)[0]})`, options),

    /** One update for each part. A part has the options of `sendMedia`, and a `type` unless it is a photo. */
    sendAlbum(parts, options) {
      const albumId = `album-${++lastAlbumId}`;

      return parts.map(({ type = "photo", ...part }) =>
        person.sendMedia(type, { albumId, ...options, ...part }),
      );
    },

    sendMedia(
      mediaType,
      { caption, bytes = `${mediaType} bytes`, name, duration, albumId, ...options } = {},
    ) {
      const file = world.files.add(mediaType, { bytes, name, duration });
      const words = caption && { caption, caption_entities: detectEntities(caption) };
      const content = { ...mediaFields(file), ...words, media_group_id: albumId };

      return write(content, `(${mediaType}) ${caption ?? ""}`.trim(), options);
    },

    sendLocation(latitude, longitude, options) {
      return write({ location: { latitude, longitude } }, `(location) ${latitude}, ${longitude}`, options);
    },

    press(label, message) {
      const { button, on } = findButton(label, message ? [entryOf(message).sent] : person.messages);
      pressButton(button.callback_data, on, button.text);
    },

    pressData: (data, message = person.last) => pressButton(data, message, data),

    block: () => setMembership("kicked"),
    unblock: () => setMembership("member"),
    kickBot: () => setMembership("kicked"),

    addBot() {
      setMembership("member");
      announce(here(), { new_chat_members: [bot] });
    },

    migrateTo(newId) {
      if (here().type !== "group") throw new Error("Only a basic group can become a supergroup.");

      firstChat.migratedTo = world.chats.open(newId, "supergroup", user);
      firstChat.migratedTo.members = firstChat.members;
      announce(firstChat, { migrate_to_chat_id: newId });
      announce(here(), { migrate_from_chat_id: firstChat.id });
    },

    deleteTopic() {
      if (!topicId) throw new Error("This person is not in a topic.");

      firstChat.topics.get(topicId).deleted = true;
      for (const entry of firstChat.history.values()) {
        if (entry.wire.message_thread_id === topicId) remove(entry, "user");
      }
    },

    deleteMessage: (message) => remove(entryOf(message), "user"),
  };

  return person;
}

/** A string must equal the whole label. */
function findButton(label, messages) {
  const fits = (text) => (label instanceof RegExp ? text.search(label) !== -1 : text === label);
  const all = messages.toReversed().flatMap((on) => on.buttons.flat().map((button) => ({ button, on })));

  const found = all.find(({ button }) => button.callback_data && fits(button.text));
  if (found) return found;

  const labels = [...new Set(all.map(({ button }) => `[${button.text}]`))].join(" ");
  throw new Error(`No button ${label} to press. There are: ${labels || "none"}`);
}

/** `from` is a name, a user, a channel or a whole MessageOrigin. */
function originOf(from, date) {
  if (typeof from === "string") return { type: "hidden_user", sender_user_name: from, date };
  if (from.first_name) return { type: "user", sender_user: { id: 1, is_bot: false, ...from }, date };
  if (!from.title) return { date, ...from };

  return { type: "channel", chat: { id: -1009, type: "channel", ...from }, message_id: 1, date };
}

/** The text of a message in another chat comes only as a quote. `content` holds its other fields, such as `photo`. */
function externalReply({ from, text, ...content }, date) {
  return {
    external_reply: { origin: originOf(from, date), ...content },
    quote: text && { text, position: 0 },
  };
}

/**
 * In privacy mode a bot that is no admin gets no mentions. It gets replies to it, commands that name it,
 * and bare commands unless another bot has spoken since it did.
 */
function reachesBot({ privacy, bot }, chat, message) {
  if (!privacy || chat.type === "private" || chat.botIsAdmin) return true;
  if (message.reply_to_message?.from.id === bot.id) return true;

  const [command, target] = /^\/\w+(?:@(\w+))?/.exec(message.text ?? message.caption ?? "") ?? [];
  if (!command) return false;

  return target ? target.toLowerCase() === bot.username : (chat.lastBot ?? bot.id) === bot.id;
}
