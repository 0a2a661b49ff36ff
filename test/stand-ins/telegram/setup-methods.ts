import { getChatMember } from "./members.ts";
import { badRequest, Refusal } from "./refusal.ts";

/** The methods that concern the bot as a whole. */
export function setupMethods(world) {
  const { bot, updates, webhook, commands, files, chats } = world;

  function deleteWebhook({ drop_pending_updates }) {
    webhook.remove();
    if (drop_pending_updates) updates.drop();
    return true;
  }

  return {
    deleteWebhook,

    getMe: () => ({
      ...bot,
      can_join_groups: true,
      can_read_all_group_messages: !world.privacy,
      supports_inline_queries: false,
    }),

    getUpdates(payload, { response }) {
      if (!webhook.url) return updates.poll(payload, response);

      const reason = "can't use getUpdates method while webhook is active";
      throw new Refusal(409, `Conflict: ${reason}; use deleteWebhook to delete the webhook first`);
    },

    setWebhook(payload) {
      if (!payload.url) return deleteWebhook(payload);

      webhook.set(payload);
      updates.allow(payload.allowed_updates);
      updates.interrupt("terminated by setWebhook request");
      if (payload.drop_pending_updates) updates.drop();
      return true;
    },

    getWebhookInfo: webhook.info,

    setMyCommands(payload) {
      checkCommands(payload.commands);
      commands.splice(0, commands.length, ...payload.commands);
      return true;
    },

    getChatMember: (payload) => getChatMember(chats, payload),

    getFile: (payload) => files.locate(payload.file_id),
  };
}

function checkCommands(commands) {
  if (!Array.isArray(commands)) throw badRequest("expected an Array of BotCommand");
  if (commands.length > 100) throw badRequest("BOT_COMMANDS_TOO_MUCH");

  for (const { command = "", description = "" } of commands) {
    if (!/^[a-z0-9_]{1,32}$/.test(command)) throw badRequest("BOT_COMMAND_INVALID");
    if (!/^.{1,256}$/su.test(description.trim())) throw badRequest("BOT_COMMAND_DESCRIPTION_INVALID");
  }
}
