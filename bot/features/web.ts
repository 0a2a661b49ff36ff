import { message } from "../../src/base/text/message.ts";
import { lines } from "../../src/base/text/rich.ts";
import { t } from "../../src/base/text/t.ts";
import { oneLine } from "../../src/base/text/words.ts";
import { requireInvited } from "../../src/engine/access/guests.ts";
import { sendSecret } from "../../src/engine/access/keys.ts";
import { createLink, LINK_MINUTES, signOutEverywhere } from "../../src/engine/access/sign-in.ts";
import { isOption } from "../../src/language/index.ts";
import type { BotParts } from "../context.ts";
import { Feature } from "../feature.ts";
import { requireWeb } from "./keys.ts";

export function web({ webUrl, link }: BotParts): Feature {
  return new Feature().onCommand("web", (chat, text, ctx) => {
    requireInvited(chat);

    if (isOption("signOut", text)) {
      signOutEverywhere(chat);
      chat.say(message(t("You are signed out of this chat's dashboard in every browser.")));
      return;
    }

    const url = requireWeb(webUrl, link);
    const { isGroup } = chat.workspace;
    const title = isGroup ? oneLine(ctx.chat?.title ?? t("Group"), 60) : null;

    sendSecret(chat, createLink(chat, title), {
      ...message(
        lines(
          title ? t("🖥 The dashboard of the group “{title}”", { title }) : t("🖥 Your dashboard"),
          t("This link signs you in once, within {minutes} minutes. Keep it to yourself.", {
            minutes: LINK_MINUTES,
          }),
          `${url}/sign-in?token=`,
        ),
      ),
      // A Mini App opens the person's own chat, and Telegram takes only HTTPS for one.
      miniApp: !isGroup && url.startsWith("https:") ? { text: t("Open here"), url: `${url}/app` } : undefined,
    });
    if (isGroup) chat.say(message(t("I sent you the link privately.")));
  });
}
