import { UserError } from "../../src/base/errors.ts";
import { type Message, message } from "../../src/base/text/message.ts";
import { bold, dotted, lines } from "../../src/base/text/rich.ts";
import { phrase, t } from "../../src/base/text/t.ts";
import { oneLine } from "../../src/base/text/words.ts";
import { dropKey, newKey } from "../../src/chat/actions.ts";
import { requireInvited } from "../../src/engine/access/guests.ts";
import { createApiKey, listApiKeys, revokeKey, sendSecret } from "../../src/engine/access/keys.ts";
import { findUser } from "../../src/engine/access/people.ts";
import { createLink, LINK_MINUTES, signOutEverywhere } from "../../src/engine/access/sign-in.ts";
import { timeContext } from "../../src/engine/scope.ts";
import { formatDay } from "../../src/language/format.ts";
import { isOption, nameAfter } from "../../src/language/index.ts";
import type { BotContext, BotParts, Chat } from "../context.ts";
import { Feature } from "../feature.ts";

/** What `tickler chat` has in place of a bot's token. */
export const TERMINAL_TOKEN = "0:terminal";

export function requireWeb(webUrl: string | undefined, link: BotParts["link"]): string {
  if (link.token === TERMINAL_TOKEN)
    throw new UserError(
      phrase("The terminal chat has no web server. That needs tickler start, with WEB_PORT set."),
    );
  if (!webUrl)
    throw new UserError(phrase("The web server is off. Whoever runs this bot can set WEB_PORT to start it."));

  return webUrl;
}

export function localHint(url: string): string | false {
  return (
    /^http:\/\/(127\.|localhost|\[::1\])/.test(url) &&
    t("It works only on the bot's own machine until PUBLIC_URL is set.")
  );
}

function keysCard(chat: Chat): Message {
  const all = listApiKeys(chat, {});
  const day = (at: number): string => formatDay(at, timeContext(chat));

  return message(
    lines(
      all.length === 0
        ? t("No keys. A key lets a script or an agent use this chat's data.")
        : bold(t("🔑 API keys")),
      ...all.map(({ name, userId, createdAt, lastUsedAt }) =>
        dotted(
          `• ${name}`,
          chat.workspace.isGroup && findUser(chat.core, userId)?.name,
          t("made {day}", { day: day(createdAt) }),
          lastUsedAt === null ? t("never used") : t("used {day}", { day: day(lastUsedAt) }),
        ),
      ),
      t("“/apikey laptop” makes one with a name."),
    ),
    ...all.map(({ id, name }) => [dropKey.button(t("Revoke {name}", { name: name ?? "" }), id)]),
    [newKey.button(t("New key"))],
  );
}

export function apiKeys({ webUrl, link }: BotParts): Feature {
  function create(chat: Chat, ctx: BotContext, name?: string): void {
    const url = requireWeb(webUrl, link);
    const key = createApiKey(chat, { name });
    const named = { name: bold(key.name ?? ""), group: oneLine(ctx.chat?.title ?? "", 60) };
    const text = lines(
      named.group
        ? t.rich("🔑 {name} can read and change everything in the group “{group}”.", named)
        : t.rich("🔑 {name} can read and change everything in this chat.", named),
      t("Send it as “Authorization: Bearer …” to {url}/api or {url}/mcp.", { url }),
      t("I show it only once. Copy it, then delete this message. /apikey revokes it."),
      "",
    );

    sendSecret(chat, key, message(text));
    if (chat.workspace.isGroup) chat.say(t("I sent you the key privately."));
  }

  return new Feature()
    .onCommand("apikey", (chat, text, ctx) => {
      requireInvited(chat);

      // "/apikey revoke" must not make a key of that name.
      const asksForList = text === "" ? listApiKeys(chat, {}).length > 0 : isOption("listKeys", text);
      if (asksForList) chat.say(keysCard(chat));
      else create(chat, ctx, nameAfter("apikey", text) || undefined);
    })
    .onPress(newKey, (chat, _values, ctx) => {
      requireInvited(chat);
      create(chat, ctx);
      chat.show(keysCard(chat));
    })
    .onPress(dropKey, (chat, [id]) => {
      requireInvited(chat);
      revokeKey(chat, { id });
      chat.toast(t("Revoked. It no longer works."));
      chat.show(keysCard(chat));
    });
}

export function web({ webUrl, link }: BotParts): Feature {
  return new Feature().onCommand("web", (chat, text, ctx) => {
    requireInvited(chat);

    if (isOption("signOut", text)) {
      signOutEverywhere(chat);
      chat.say(t("You are signed out of this chat's dashboard in every browser."));
      return;
    }

    const url = requireWeb(webUrl, link);
    const { isGroup } = chat.workspace;
    const title = isGroup ? oneLine(ctx.chat?.title ?? t("Group"), 60) : null;

    const body = lines(
      title ? t("🖥 The dashboard of the group “{title}”", { title }) : t("🖥 Your dashboard"),
      t("This link signs you in once, within {minutes} minutes. Keep it to yourself.", {
        minutes: LINK_MINUTES,
      }),
      `${url}/sign-in?token=`,
    );
    // A Mini App opens the person's own chat, and Telegram takes only HTTPS for one.
    const miniApp =
      !isGroup && url.startsWith("https:") ? { text: t("Open here"), url: `${url}/app` } : undefined;

    sendSecret(chat, createLink(chat, title), { ...message(body), miniApp });
    if (isGroup) chat.say(t("I sent you the link privately."));
  });
}
