import { UserError } from "../../src/base/errors.ts";
import { LIMITS } from "../../src/base/limits.ts";
import { bareLinksIn, linkIn, memoryIn } from "../../src/base/text/tags.ts";
import { receipt } from "../../src/engine/changes/hooks.ts";
import { isLikeAddress, subscribeToEach } from "../../src/features/feeds/typed.ts";
import { saveNote } from "../../src/features/notes/operations.ts";
import { saveAndRead } from "../../src/features/notes/pages/links.ts";
import { addressesIn } from "../../src/features/schedules/typed-lists.ts";
import type { BotContext, Step } from "../context.ts";
import { sourceOf } from "../source.ts";
import { namesJob } from "./reminder-text.ts";

export function noteRequest(ctx: BotContext): Step | null {
  const { said, message: sent } = ctx;
  const memory = memoryIn(said.text);

  if (memory)
    return (chat) => {
      const source = sourceOf(chat, ctx).attachment;
      const attachment = source?.media && { ...source, text: "" };

      chat.say(
        receipt(
          chat,
          saveNote(chat, { text: memory, kind: "memory", attachment, sourceMessageId: sent?.message_id }),
        ),
      );
    };

  const links = sent?.text ? bareLinksIn(said.text) : [];
  if (links.length === 0) return null;
  if (links.length > LIMITS.linksPerMessage)
    throw new UserError(
      `That is over ${LIMITS.linksPerMessage} links. Nothing is saved; send them in smaller batches.`,
    );

  return (chat) => {
    for (const text of links)
      saveAndRead(chat, { text, sourceMessageId: links.length === 1 ? sent?.message_id : undefined });
  };
}

/** A share sheet sends a title with its link below. With no model, any remark beside a link is kept with it. */
export function sharedLink(ctx: BotContext, hasModel: boolean): Step | null {
  const { text } = ctx.said;
  const link = linkIn(text);
  if (!link || !ctx.message?.text) return null;

  const isShared = text.endsWith(`\n${link}`) && text.split("\n").filter(Boolean).length === 2;
  if (!isShared && (hasModel || namesJob(ctx.scope(), text.replace(link, "")))) return null;

  return (chat) => saveAndRead(chat, { text, sourceMessageId: ctx.message?.message_id });
}

export function subscribeRequest({ said }: BotContext): Step | null {
  const list =
    /^(?:please )?(?:subscribe(?: me)?(?: to)?|follow)\s+(.*\..*?)!?$/is.exec(said.text)?.[1] ?? "";
  const parts = addressesIn(list);

  return parts.length > 0 && parts.every(isLikeAddress) ? (chat) => subscribeToEach(chat, list) : null;
}
