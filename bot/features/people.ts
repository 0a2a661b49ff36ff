import {
  createInvitation,
  findUser,
  INVITATION_DAYS,
  listUsers,
  removeUser,
} from "../../src/access/people.ts";
import { closeCard, removePerson } from "../../src/cards/actions.ts";
import type { Core } from "../../src/core.ts";
import type { User } from "../../src/db/tables.ts";
import { UserError } from "../../src/errors.ts";
import { type Message, message } from "../../src/text/message.ts";
import { bold, lines } from "../../src/text/rich.ts";
import { oneLine } from "../../src/text/words.ts";
import type { BotContext, BotParts } from "../context.ts";
import { Feature, isCommand } from "../feature.ts";

const MOST_BUTTONS = 50;

export function startLink(username: string, code: string): string {
  return `https://t.me/${username}?start=${code}`;
}

export function requireOwner(ctx: BotContext): User {
  if (ctx.user?.role !== "owner") throw new UserError("Only the bot's owner can do that.");

  return ctx.user;
}

const nameOf = (user: User): string => oneLine(user.name ?? `User ${user.id}`, 40);

function peopleCard(core: Core): Message {
  const people = listUsers(core);
  const members = people.filter(({ role }) => role !== "owner").slice(-MOST_BUTTONS);

  return message(
    lines(
      bold("👥 People"),
      ...people.map((user) => `• ${nameOf(user)}${user.role === "owner" ? " · owner" : ""}`),
      "/invite adds someone.",
    ),
    ...members.map((user) => [removePerson.button(`Remove ${nameOf(user)}`, user.id, false)]),
  );
}

export function people({ core }: BotParts): Feature {
  const feature = new Feature()
    .onCommand("people", (chat, _text, ctx) => {
      requireOwner(ctx);
      chat.say(chat.workspace.isGroup ? message("Send me /people in a private chat.") : peopleCard(core));
    })
    .onPress(removePerson, (chat, [id, confirmed], ctx) => {
      requireOwner(ctx);
      const user = findUser(core, id);

      if (user && !confirmed) {
        const question = `Remove ${nameOf(user)}? Their reminders stop. Their data is kept in case you invite them again.`;
        chat.show(message(question, [removePerson.button("Remove", id, true), closeCard.button("Keep")]));
        return;
      }

      if (user) removeUser(core, id);
      chat.show(peopleCard(core));
    });

  // The link is a secret, so it goes by private message and never through the stored outbox.
  feature.filter(isCommand("invite"), async (ctx) => {
    const owner = requireOwner(ctx);
    const link = startLink(ctx.me.username, createInvitation(core, "member"));
    const text = `Forward this to the person you invite. It works once, for ${INVITATION_DAYS} days, and they see only their own data.\n${link}`;

    await ctx.api.sendMessage(owner.id, text, { link_preview_options: { is_disabled: true } }).catch(() => {
      throw new UserError(
        "I could not send you the link. Open a private chat with me, and send /invite there.",
      );
    });

    if (ctx.chat?.type !== "private")
      ctx.commit((chat) => chat.say(message("I sent you the invitation privately.")));
  });

  return feature;
}
