import { message } from "../../src/base/text/message.ts";
import { lines } from "../../src/base/text/rich.ts";
import { oneLine } from "../../src/base/text/words.ts";
import { requireInvited } from "../../src/engine/access/guests.ts";
import { sendSecret } from "../../src/engine/access/keys.ts";
import { createLink, LINK_MINUTES, signOutEverywhere } from "../../src/engine/access/sign-in.ts";
import type { BotParts } from "../context.ts";
import { Feature } from "../feature.ts";
import { requireWeb } from "./keys.ts";

export function web({ webUrl, link }: BotParts): Feature {
  return new Feature().onCommand("web", (chat, text, ctx) => {
    requireInvited(chat);

    if (/^(off|revoke|(sign|log)[ -]?(out|off))\b/i.test(text)) {
      signOutEverywhere(chat);
      chat.say(message("You are signed out of this chat's dashboard in every browser."));
      return;
    }

    const url = requireWeb(webUrl, link);
    const { isGroup } = chat.workspace;
    const title = isGroup ? oneLine(ctx.chat?.title ?? "Group", 60) : null;

    sendSecret(chat, createLink(chat, title), {
      ...message(
        lines(
          title ? `🖥 The dashboard of the group “${title}”` : "🖥 Your dashboard",
          `This link signs you in once, within ${LINK_MINUTES} minutes. Keep it to yourself.`,
          `${url}/sign-in?token=`,
        ),
      ),
      // A Mini App opens the person's own chat, and Telegram takes only HTTPS for one.
      miniApp: !isGroup && url.startsWith("https:") ? { text: "Open here", url: `${url}/app` } : undefined,
    });
    if (isGroup) chat.say(message("I sent you the link privately."));
  });
}
