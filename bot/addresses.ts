// A calendar's address is a secret. It is taken out of each update before anything else reads it, so no receipt,
// note or model's prompt can hold it, even when a message that has it is quoted or edited.

import type { NextFunction } from "grammy";
import type { Message } from "grammy/types";
import { readReminderLines } from "../src/chat/requests/lines.ts";
import { listeningQuestion } from "../src/engine/questions/question.ts";
import type { Scope } from "../src/engine/scope.ts";
import { timeContext } from "../src/engine/scope.ts";
import { secretLinks } from "../src/features/calendars/secrecy.ts";
import { hideLinks, linksIn, looksLikeCalendar } from "../src/io/net/calendar-addresses.ts";
import { callsLinkCalendar } from "../src/language/index.ts";
import { mediaOf, withHiddenLinks, wordsIn } from "./content.ts";
import type { BotContext } from "./context.ts";
import { repliedTo } from "./said.ts";

type Worded = Partial<
  Pick<Message, "text" | "caption" | "entities" | "caption_entities" | "link_preview_options">
>;

const COMMANDS = ["subscribe", "calendar", "calendars"];

export function takeAddresses(ctx: BotContext, next: NextFunction): Promise<void> {
  const sent = ctx.message ?? ctx.editedMessage;
  if (!sent) return next();

  const isKnown = secretLinks(ctx.scope());
  ctx.addresses = ctx.message ? addressesToFollow(ctx, ctx.message, isKnown) : [];

  const isSecret = (link: string): boolean => ctx.addresses.includes(link) || isKnown(link);
  for (const part of [sent, sent.reply_to_message, sent.quote, sent.external_reply])
    if (part) hide(part, isSecret);

  const { text } = ctx.said;
  const withoutAddresses = ctx.addresses.reduce((rest, address) => rest.replaceAll(address, ""), text);
  ctx.said = { ...ctx.said, text: hideLinks(withoutAddresses, isSecret).trim() };

  return next();
}

function addressesToFollow(ctx: BotContext, sent: Message, isKnown: (link: string) => boolean): string[] {
  const { text, command } = ctx.said;
  const isAsked = COMMANDS.includes(command ?? "");
  const typed = withHiddenLinks(text, sent);
  const replied = repliedTo(sent);
  const links = linksIn(typed || (isAsked && replied ? wordsIn(replied) : ""));
  if (links.length === 0 || (command !== null && !isAsked) || mediaOf(sent)) return [];

  const scope = ctx.scope();
  const words = links.reduce((rest, link) => rest.replaceAll(link, ""), text).trim();
  const isSaidToBeOne =
    command?.startsWith("calendar") ||
    (!sent.forward_origin && (callsLinkCalendar(words) || awaitingAddress(scope)));
  const found = links.filter((link) => isSaidToBeOne || looksLikeCalendar(link) || isKnown(link));

  // A forwarded post is someone else's text, and "remind me at 5 to add this" asks for a reminder.
  const isOther = (): boolean =>
    sent.forward_origin
      ? words !== ""
      : !isAsked && readReminderLines(words, timeContext(scope), false).length > 0;

  return found.length === 0 || isOther() ? [] : found;
}

/** The calendar whose New address button this person has just pressed. */
export function awaitingAddress(scope: Scope): number | undefined {
  const body = listeningQuestion(scope)?.body;

  return body?.kind === "calendarField" && body.field === "address" ? body.calendarId : undefined;
}

function hide(part: Worded, isSecret: (link: string) => boolean): void {
  const previewed = part.link_preview_options?.url;
  if (previewed && isSecret(previewed)) delete part.link_preview_options;

  for (const [field, marks] of [
    ["text", "entities"],
    ["caption", "caption_entities"],
  ] as const) {
    const text = part[field];
    if (text === undefined) continue;

    const hidden = hideLinks(text, isSecret);
    const moved = (offset: number): number =>
      hidden === text ? offset : hideLinks(text.slice(0, offset), isSecret).length;

    part[field] = hidden;
    part[marks] &&= part[marks]
      .filter((entity) => !(entity.type === "text_link" && isSecret(entity.url)))
      .map((entity) => ({ ...entity, offset: moved(entity.offset) }));
  }
}
