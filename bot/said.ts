import type { Message, MessageOrigin } from "grammy/types";
import { t } from "../src/base/text/t.ts";

export interface Said {
  /** Without the bot's @name, and after a command, what follows it. */
  text: string;
  /** Lower case. Null also when a command in a group names another bot. */
  command: string | null;
  mentionsBot: boolean;
  /** As in “/today@name”. */
  namesBot: boolean;
  forAnotherBot: boolean;
}

const COMMAND = /^\/(\w+)(?:@(\w+))?(?=\s|$)/;

export function readSaid(message: Message | undefined, username: string): Said {
  const typed = (message?.text ?? message?.caption ?? "").trim();
  // A forwarded "/forget" is someone else's text.
  const [whole = "", command, target] = (!message?.forward_origin && COMMAND.exec(typed)) || [];
  const namesAnother = target !== undefined && target.toLowerCase() !== username.toLowerCase();
  const forAnotherBot = namesAnother && message?.chat.type !== "private";

  const rest = typed.slice(whole.length);
  const text = rest.replace(new RegExp(`(?<=^|\\s)@${username}\\b[,:]? *`, "i"), "");

  return {
    text: text.trim(),
    command: forAnotherBot ? null : (command?.toLowerCase() ?? null),
    mentionsBot: text !== rest,
    namesBot: target !== undefined && !namesAnother,
    forAnotherBot,
  };
}

export function topicOf(
  message: { is_topic_message?: boolean; message_thread_id?: number } | undefined,
): number | null {
  return message?.is_topic_message && message.message_thread_id !== 1
    ? (message.message_thread_id ?? null)
    : null;
}

/** In a topic, every message is technically a reply to the one that opened it. */
export function repliedTo(message: Message | undefined): Message | undefined {
  const replied = message?.reply_to_message;

  return replied?.forum_topic_created ? undefined : (replied as Message | undefined);
}

// Telegram often adds kinds of content, and each must get an answer. So this lists what gets none.
const NOTICE =
  /^(new_chat_|left_chat_|delete_chat_|pinned_|migrate_|(general_)?forum_topic_|video_chat_|checklist_tasks_|poll_option_|suggested_post_(?!info)|community_|chat_(owner|background)_|boost_added|connected_website|write_access_|proximity_)|_(created|changed)$/;

/** Telegram's own notice, as of a pinned message, a new topic or a ticked checklist. */
export function isNotice(message: Message): boolean {
  return Object.keys(message).some((field) => NOTICE.test(field));
}

/** Why the bot cannot tell who wrote this, if it was sent on behalf of a chat. */
export function whyUnknown(message: Message | undefined): string | undefined {
  if (!message?.sender_chat) return undefined;

  return message.sender_chat.id === message.chat.id
    ? t(
        "You are posting anonymously, so I cannot tell who you are. Turn off “Remain anonymous” in your admin rights, and send it again.",
      )
    : t("You are posting as a channel, so I cannot tell who you are. Send it again from your own account.");
}

export function authorOf(origin: MessageOrigin): string {
  switch (origin.type) {
    case "user":
      return origin.sender_user.first_name;
    case "hidden_user":
      return origin.sender_user_name;
    case "chat":
      return origin.sender_chat.title ?? t("a chat");
    case "channel":
      return origin.chat.title;
  }
}
