import { message } from "../../src/base/text/message.ts";
import { lines } from "../../src/base/text/rich.ts";
import { t } from "../../src/base/text/t.ts";
import { oneLine } from "../../src/base/text/words.ts";
import { newAddress, stopAddresses } from "../../src/chat/ical/actions.ts";
import { addAddress, addressesCard, listAddresses, revokeAddresses } from "../../src/chat/ical/addresses.ts";
import { requireInvited } from "../../src/engine/access/guests.ts";
import { sendSecret } from "../../src/engine/access/keys.ts";
import { isOption } from "../../src/language/index.ts";
import type { BotContext, BotParts, Chat } from "../context.ts";
import { Feature } from "../feature.ts";
import { localHint, requireWeb } from "./keys.ts";

export function ical({ webUrl, link }: BotParts): Feature {
  function sendAddress(chat: Chat, ctx: BotContext, replace: boolean): void {
    const url = requireWeb(webUrl, link);
    const group = chat.workspace.isGroup ? oneLine(ctx.chat?.title ?? t("Group"), 60) : null;
    const text = lines(
      group
        ? t(
            "📆 To see the reminders and deadlines of “{group}” in your calendar app, subscribe to this address there.",
            { group },
          )
        : t("📆 To see your reminders and deadlines in your calendar app, subscribe to this address there."),
      t("Anyone who has it can read their titles and times. /ical replaces or stops it."),
      t("Some apps take up to a day to show a change."),
      replace && listAddresses(chat).length > 0 && t("The earlier addresses no longer work."),
      localHint(url),
      `${url}/ical/`,
    );

    sendSecret(chat, addAddress(chat, { group, replace }), message(text));
    if (group) chat.say(t("I sent you the address privately."));
  }

  return new Feature()
    .onCommand("ical", (chat, text, ctx) => {
      requireInvited(chat);

      const replace = isOption("replaceAddress", text);
      if (isOption("stopAddress", text)) revokeAddresses(chat, {});

      if (replace || (text === "" && listAddresses(chat).length === 0)) sendAddress(chat, ctx, replace);
      else chat.say(addressesCard(chat));
    })
    .onPress(newAddress, (chat, [replace], ctx) => {
      requireInvited(chat);
      sendAddress(chat, ctx, replace);
      chat.show(addressesCard(chat));
    })
    .onPress(stopAddresses, (chat) => {
      requireInvited(chat);
      revokeAddresses(chat, {});
      chat.show(addressesCard(chat));
    });
}
