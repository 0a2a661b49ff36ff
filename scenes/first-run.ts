import type { MiddlewareFn } from "grammy";
import type { BotContext, Chat } from "../bot/context.ts";
import { examples } from "../bot/features/help.ts";
import { zonesIn } from "../bot/features/settings.ts";
import { message } from "../src/base/text/message.ts";
import { paragraphs } from "../src/base/text/rich.ts";
import { t } from "../src/base/text/t.ts";
import { chooseZone } from "../src/chat/actions.ts";
import { settleZone } from "../src/chat/questions/answers.ts";
import { setTimezone } from "../src/chat/workspace/operations.ts";
import { zoneReceipt } from "../src/chat/workspace/settings-card.ts";
import { hasHeldUpdates, holdUpdate } from "../src/engine/inbox/updates.ts";
import { readingContext } from "../src/engine/scope.ts";
import { readRequest } from "../src/language/index.ts";

const NEED_NO_ZONE = ["help", "cancel", "invite", "people", "status", "usage", "forget"];

/** Asks for the time zone once. A request made before the answer is held, and handled after it. */
export function firstRun(): MiddlewareFn<BotContext> {
  return async (ctx, next) => {
    const scope = ctx.scope();
    const { command, text } = ctx.said;
    if (scope.workspace.timezone !== null || NEED_NO_ZONE.includes(command ?? "")) return next();

    if (ctx.callbackQuery) {
      const [zone] = chooseZone.parse(ctx.callbackQuery.data ?? "") ?? [];

      if (!zone) return next();

      return ctx.commit((chat) => {
        chat.show(`📍 ${zone}`);
        begin(chat, zone);
      });
    }

    const ask = (opening: string): void => ctx.commit((chat) => askZone(chat, opening));
    if (command === "start" || (command === "timezone" && !text))
      return ask(t("👋 I'm Tickler. Say what and when, and it arrives on time."));

    const sent = ctx.msg;
    const mayBePlace =
      command === "timezone" ||
      (command === null && !sent?.forward_origin && Boolean(sent?.text ?? sent?.location));
    const found = mayBePlace ? await zonesIn(ctx) : [];
    const [only] = found.length === 1 ? found : [];

    if (only) return ctx.commit((chat) => begin(chat, only.zone));
    if (found.length > 0) return ctx.commit((chat) => chat.say(settleZone(chat, text, found)));

    // A word or two that is no request is a greeting or a misspelt city, and not worth keeping.
    const isStray =
      mayBePlace &&
      /^[^\s\d/]*( [^\s\d/]+)?$/u.test(text) &&
      text.length < 25 &&
      readRequest(text, readingContext(scope)).kind === "notRequest";
    if (isStray) return ask(t("I don't know that as a place, and I need your time zone first."));

    ctx.commit((chat) => {
      holdUpdate(chat.core, ctx.storedId);
      askZone(chat, t("I have kept that, and will finish it once I know your time zone."));
    });
  };
}

function askZone(chat: Chat, opening: string): void {
  const { isGroup } = chat.workspace;
  const question = isGroup
    ? t("Where are you? Reply to this with the nearest big city.")
    : t("Where are you? Type the nearest big city, or share your location.");

  chat.say({
    ...message(paragraphs(opening, question)),
    opensReply: isGroup,
    locationKey: isGroup ? undefined : "show",
    locationLabel: t("📍 Share my location"),
  });
}

function begin(chat: Chat, timezone: string): void {
  const hasRequest = hasHeldUpdates(chat.core, chat.workspace.chatId);
  const receipt = zoneReceipt(chat, setTimezone(chat, { timezone }));

  chat.say({ ...message(paragraphs(receipt, !hasRequest && examples())), locationKey: "remove" });
}
