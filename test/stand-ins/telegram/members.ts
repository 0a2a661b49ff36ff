import { post, toSeconds } from "./chats.ts";
import { badRequest } from "./refusal.ts";

/** The sender that Telegram makes up for a message that was sent on behalf of a chat. */
const ANONYMOUS = { id: 1087968824, is_bot: true, first_name: "Group", username: "GroupAnonymousBot" };
const AS_CHANNEL = { id: 136817688, is_bot: true, first_name: "Channel", username: "Channel_Bot" };

/** `as` is "group" for an anonymous admin, or "channel". */
export function disguise(chat, as) {
  if (as === "group") return { from: ANONYMOUS, sender_chat: chat.wire };

  return as && { from: AS_CHANNEL, sender_chat: { id: -1009, type: "channel", title: "News" } };
}

/** What changes who is in a group, and what the bot may do there. `here` gives the chat. */
export function memberActions({ bot, now, updates }, user, here) {
  function setStatus(member, notice) {
    const chat = here();
    const before = chat.members.get(user.id);
    chat.members.set(user.id, member);

    if (notice) updates.push("message", post(chat, { from: user, at: now(), content: notice }).wire);
    if (chat.botIsAdmin) {
      updates.push("chat_member", {
        chat: chat.wire,
        from: user,
        date: toSeconds(now()),
        old_chat_member: { user, ...before },
        new_chat_member: { user, ...member },
      });
    }
  }

  return {
    /** Telegram omits the notice in a large group. */
    leave: ({ notice = true, status = "left" } = {}) =>
      setStatus(
        { status, is_member: status === "restricted" ? false : undefined },
        notice && { left_chat_member: user },
      ),
    join: () => setStatus({ status: "member" }, { new_chat_members: [user] }),
    beMuted: () => setStatus({ status: "restricted", is_member: true }),

    hideMembers() {
      here().hidesMembers = true;
    },
    promoteBot() {
      here().botIsAdmin = true;
      updates.push("my_chat_member", {
        chat: here().wire,
        from: user,
        date: toSeconds(now()),
        old_chat_member: { user: bot, status: "member" },
        new_chat_member: { user: bot, status: "administrator" },
      });
    },

    /** A change to the permissions of all members, of which a bot is not told. No reason lifts it. */
    forbidWriting(reason) {
      here().writeRefusal = reason;
    },
  };
}

export function getChatMember(chats, { chat_id, user_id }) {
  const chat = chats.reach(chat_id);
  if (chat.hidesMembers && !chat.botIsAdmin) throw badRequest("CHAT_ADMIN_REQUIRED", { excused: true });

  const user = { id: user_id, is_bot: false, first_name: "Test" };
  return { user, ...(chat.members.get(user_id) ?? { status: "left" }) };
}
