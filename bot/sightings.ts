// Telegram gives a bot no list of a group's members, so it notes each person whom an update shows.
import type { Message, User } from "grammy/types";
import { isNews, noteMember, type Person } from "../src/engine/access/members.ts";
import { workspaceOfUpdate } from "../src/engine/chats.ts";
import type { Core, Scope } from "../src/engine/core.ts";
import { inWorkspace, scopeFor, updateWorkspace } from "../src/engine/scope.ts";
import type { BotContext } from "./context.ts";

const personOf = ({ id, first_name, last_name, username }: User): Person => ({
  userId: id,
  name: first_name,
  lastName: last_name || null,
  username: username ?? null,
});

/** The people that a message points at with a tap on their name, and the words that stand for each. */
export function mentionsIn(message: Message | undefined): { text: string; user: User }[] {
  const text = message?.text ?? message?.caption ?? "";

  return (message?.entities ?? message?.caption_entities ?? []).flatMap((entity) =>
    entity.type === "text_mention" && !entity.user.is_bot
      ? { text: text.slice(entity.offset, entity.offset + entity.length), user: entity.user }
      : [],
  );
}

/** `confirmed` is someone of whom Telegram has just said that they are in the group. */
export function noteSightings(core: Core, ctx: BotContext, confirmed?: User): void {
  const { chat, message, msg } = ctx;
  const workspace = chat && "title" in chat ? workspaceOfUpdate(core, chat.id) : undefined;
  if (!workspace || workspace.state === "closed") return;

  const writer = message?.left_chat_member ? undefined : message?.from;
  const changed = ctx.chatMember?.new_chat_member;
  const joined = changed && ["member", "administrator"].includes(changed.status) ? changed.user : undefined;
  const present = [confirmed, writer, joined, ...(message?.new_chat_members ?? [])];
  // A leaver can still press old buttons, and be replied to or mentioned.
  const others = [ctx.from, msg?.reply_to_message?.from, ...mentionsIn(message).map(({ user }) => user)];

  const reading = scopeFor(core, workspace);
  const news = [...others, ...present].flatMap((user) =>
    // Telegram's own account, which copies a linked channel's posts, is no member either.
    user &&
    !user.is_bot &&
    !message?.is_automatic_forward &&
    isNews(reading, personOf(user), present.includes(user))
      ? personOf(user)
      : [],
  );
  const title = (message && chat?.title) || workspace.title || chat?.title;
  if (news.length === 0 && title === workspace.title) return;

  inWorkspace(core, workspace.id, (scope: Scope) => {
    updateWorkspace(scope, { title });
    for (const person of news) noteMember(scope, person);
  });
}
