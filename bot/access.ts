import { Composer, type MiddlewareFn } from "grammy";
import { t } from "../src/base/text/t.ts";
import type { User } from "../src/db/tables.ts";
import { acceptInvitation, findOwner, findUser, renameUser } from "../src/engine/access/people.ts";
import {
  createWorkspace,
  followMigration,
  reopenWorkspace,
  workspaceOfChat,
  workspaceOfUpdate,
} from "../src/engine/chats.ts";
import type { Core } from "../src/engine/core.ts";
import { forgetMessages } from "../src/engine/inbox/messages.ts";
import { inWorkspace, type Scope, updateWorkspace } from "../src/engine/scope.ts";
import { MINUTE } from "../src/time/units.ts";
import type { BotContext, BotParts } from "./context.ts";
import { askStanding, createPressCheck, isInChat, type PressCheck } from "./members.ts";
import { isNotice, repliedTo, whyUnknown } from "./said.ts";
import { noteSightings } from "./sightings.ts";

/** Lets through only what an allowed person addressed to the bot, and gives it a workspace. */
export function access(parts: BotParts): Composer<BotContext> {
  const composer = new Composer<BotContext>();
  const presses = createPressCheck(parts.core, askStanding(parts.link));

  composer.use((ctx, next) => {
    noteSightings(parts.core, ctx);
    return next();
  });
  composer.use(chatEvents(parts.core, presses));
  composer.use((ctx, next) => (isAddressed(ctx) ? next() : undefined));
  composer.use(admit(parts, presses));

  return composer;
}

function chatEvents(core: Core, { noteLeaver }: PressCheck): Composer<BotContext> {
  const composer = new Composer<BotContext>();

  const inChat = (chatId: number, work: (scope: Scope) => void): void => {
    const workspace = workspaceOfChat(core, chatId);
    if (workspace) inWorkspace(core, workspace.id, work);
  };

  composer.on("my_chat_member", ({ chat, myChatMember }) =>
    inChat(chat.id, (scope) => {
      if (scope.workspace.state === "closed") return;

      if (isInChat(myChatMember.new_chat_member)) reopenWorkspace(scope);
      else updateWorkspace(scope, { state: "unreachable" });
    }),
  );

  composer.on("message:left_chat_member", ({ chat, message }) =>
    noteLeaver(chat.id, message.left_chat_member.id),
  );
  // A bot that is an admin gets this in large groups too.
  composer.on("chat_member", ({ chat, chatMember: { new_chat_member: member } }) => {
    if (!isInChat(member)) noteLeaver(chat.id, member.user.id);
  });

  composer.on("message:migrate_to_chat_id", ({ chat, message }) =>
    inChat(chat.id, (scope) => followMigration(scope, message.migrate_to_chat_id)),
  );
  composer.on("message:migrate_from_chat_id", ({ chat, message }) =>
    inChat(message.migrate_from_chat_id, (scope) => followMigration(scope, chat.id)),
  );

  return composer;
}

function isAddressed(ctx: BotContext): boolean {
  const { command, mentionsBot, forAnotherBot } = ctx.said;
  if (forAnotherBot || !ctx.from || ctx.chat?.type === "channel") return false;
  // A post that a linked channel copies into its group was not written to the bot.
  if (ctx.message && (isNotice(ctx.message) || ctx.message.is_automatic_forward)) return false;
  if (ctx.chat?.type === "private" || ctx.callbackQuery) return true;

  return command !== null || mentionsBot || repliedTo(ctx.msg)?.from?.id === ctx.me.id;
}

function admit({ core, defaultTimezone }: BotParts, presses: PressCheck): MiddlewareFn<BotContext> {
  const turnAway = createRefuser(core);

  return async (ctx, next) => {
    const { chat, from } = ctx;
    if (!chat || !from) return;

    const isGroup = chat.type !== "private";
    const person = { id: from.id, name: from.first_name };
    const invited = (): User | undefined =>
      !isGroup && ctx.said.command === "start" ? acceptInvitation(core, ctx.said.text, person) : undefined;

    const user = findUser(core, from.id) ?? invited();
    const workspace = workspaceOfUpdate(core, chat.id);
    const isGuest = workspace?.isGroup && workspace.openToAll && workspace.state !== "closed";
    if (!user && !isGuest) {
      if (!workspace && ctx.message?.media_group_id) forgetMessages(core, chat.id);

      return turnAway(ctx);
    }

    const refusal = isGroup && (await presses.whyRefused(ctx, chat.id, from.id));
    if (refusal) return ctx.toast(refusal);

    if (user && user.name !== person.name) renameUser(core, user.id, person.name);

    if (!workspace) {
      // A group starts in the zone of the person who brought the bot.
      const timezone = workspaceOfChat(core, from.id)?.timezone ?? defaultTimezone ?? null;
      createWorkspace(core, { chatId: chat.id, isGroup, keeperId: from.id, timezone });
    } else if (workspace.state !== "active") {
      inWorkspace(core, workspace.id, (scope) =>
        reopenWorkspace(scope, workspace.state === "closed" ? user?.id : undefined),
      );
    }

    // Its chat may have been made for a request that waited, before the person ever wrote.
    if (workspace?.timezone === null && defaultTimezone)
      inWorkspace(core, workspace.id, (scope) => updateWorkspace(scope, { timezone: defaultTimezone }));

    if (user && workspace && ![workspace.keeperId, ...workspace.usedBy].includes(user.id)) {
      inWorkspace(core, workspace.id, (scope) =>
        updateWorkspace(scope, { usedBy: [...workspace.usedBy, user.id] }),
      );
    }

    // There was no open workspace to note them in before.
    if (!workspace || workspace.state === "closed") noteSightings(core, ctx);

    ctx.user = user;
    return next();
  };
}

/** A stranger has no workspace and so no outbox. They hear one short line, and not for each message. */
function createRefuser(core: Core): (ctx: BotContext) => void {
  const told = new Set<number>();
  let forgottenAt = core.clock.monotonic();

  return (ctx) => {
    if (ctx.callbackQuery) {
      ctx.toast(t("This bot is private. Ask its owner for an invitation."));
      return;
    }

    if (core.clock.monotonic() - forgottenAt > MINUTE) {
      told.clear();
      forgottenAt = core.clock.monotonic();
    }

    const id = ctx.message?.sender_chat?.id ?? ctx.from?.id ?? 0;
    if (!ctx.message || told.has(id) || told.size >= 10) return;
    told.add(id);

    const why =
      ctx.said.command === "start" && ctx.said.text
        ? t("That link is used up or has expired.")
        : t("This bot is private.");
    const how = findOwner(core)
      ? t("Ask its owner for an invitation.")
      : t("If it is yours, open the link that it printed when it started.");
    ctx.reply(whyUnknown(ctx.message) ?? `${why} ${how}`).catch(() => {});
  };
}
