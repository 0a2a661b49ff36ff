import { type Message, message } from "../../src/base/text/message.ts";
import { t, translatable, translate } from "../../src/base/text/t.ts";
import * as actions from "../../src/chat/actions.ts";
import { askWhoseZone } from "../../src/chat/people/zones.ts";
import { askForText, settleZone } from "../../src/chat/questions/answers.ts";
import { askTime, settleTime, suggestTimes } from "../../src/chat/questions/time.ts";
import { readTimeFor } from "../../src/chat/questions/typed-time.ts";
import { setCountry } from "../../src/chat/workspace/country.ts";
import { countryReceipt, placeButtons } from "../../src/chat/workspace/country-card.ts";
import { setPreferences, setTimezone } from "../../src/chat/workspace/operations.ts";
import { restorePause, resumeWorkspace } from "../../src/chat/workspace/pause.ts";
import { pauseCard, pauseReceipt } from "../../src/chat/workspace/pause-card.ts";
import {
  DAY_PART_NAMES,
  dayPartsCard,
  settingsCard,
  zoneReceipt,
} from "../../src/chat/workspace/settings-card.ts";
import { keepInPause } from "../../src/chat/workspace/silenced.ts";
import { requireInvited } from "../../src/engine/access/guests.ts";
import { presentMembers } from "../../src/engine/access/members.ts";
import { isPaused, isPausePlanned } from "../../src/engine/pause.ts";
import { type SettingKey, stopListening } from "../../src/engine/questions/question.ts";
import { timeContext, updateWorkspace, zoneOf } from "../../src/engine/scope.ts";
import { findZones, isOption } from "../../src/language/index.ts";
import type { IntentOf } from "../../src/language/intent.ts";
import { pauseLabel } from "../../src/language/time/resolve/pause.ts";
import type { ZoneMatch } from "../../src/time/zones/search.ts";
import { zoneAt, zoneLabel } from "../../src/time/zones.ts";
import type { BotContext, Chat } from "../context.ts";
import { Feature } from "../feature.ts";
import { requireOwner } from "./people.ts";

const PAUSE = { for: "pause" } as const;

function askZone(chat: Chat): Message {
  requireInvited(chat);

  return askForText(
    chat,
    { kind: "zone" },
    t("You are on {zone} time. Which city are you in now? You can also share your location.", {
      zone: zoneLabel(zoneOf(chat)),
    }),
  );
}

function settingQuestion(key: SettingKey): string {
  switch (key) {
    case "quietHours":
      return t(
        "When are your quiet hours? Feeds and my own notices wait until they end. Send “22:00 to 08:00”, or “off”.",
      );
    case "workingHours":
      return t(
        "When do you work? I count these hours to see whether a deadline is at risk. Send “Mon to Fri 09:00 to 17:00”.",
      );
    case "country":
      return t("Whose public holidays count here? Send a country, or a region such as Bavaria or Scotland.");
    case "dailyCap":
      return t("How many messages a day may I send of my own accord? The rest wait for the next one.");
    case "lateLimitHours":
      return t("How many hours late may a missed schedule still run?");
    default:
      return t("{part}: what time should that be? Send one like 07:30 or 6pm.", {
        part: translate(DAY_PART_NAMES[key]),
      });
  }
}

function pause(chat: Chat, text: string): Message {
  requireInvited(chat);

  if (text) return settleTime(chat, PAUSE, readTimeFor(chat, PAUSE, text));
  if (isPaused(chat) || isPausePlanned(chat)) return pauseCard(chat);

  const usual = [translatable("Tomorrow morning"), translatable("In 3 days"), translatable("In a week")];
  return askTime(chat, PAUSE, t("Pause until when?"), suggestTimes(chat, usual));
}

export function pauseExcept(chat: Chat, { words, kept }: IntentOf<"pauseExcept">): void {
  for (const { kind, id } of kept) keepInPause(chat, { kind, id, kept: true });

  chat.say(pause(chat, words));
}

function resume(chat: Chat): void {
  chat.show(pauseReceipt(chat, resumeWorkspace(chat, {})));
}

/** "I'm away 3-10 April" only tells, so it takes a tap to pause. */
export function offerPause(chat: Chat, words: string): void {
  requireInvited(chat);

  const reading = readTimeFor(chat, PAUSE, words);
  const choices =
    reading.kind === "understood"
      ? [{ ...reading, label: `⏸ ${pauseLabel(reading, timeContext(chat))}` }]
      : reading.choices;

  chat.say(askTime(chat, PAUSE, t("Shall I pause this chat while you are away?"), choices));
}

/** The zones that a message names, by its place or its words. */
export async function zonesIn(ctx: BotContext): Promise<ZoneMatch[]> {
  const location = ctx.message?.location;
  if (!location) return findZones(ctx.said.text);

  const zone = await zoneAt(location.latitude, location.longitude);
  return [{ zone, label: zone }];
}

export const settings = new Feature()
  .onSlowCommand("timezone", (ctx) =>
    ctx.said.text ? answerZone(ctx) : ctx.commit((chat) => chat.say(askZone(chat))),
  )
  .onCommand("settings", (chat) => chat.say(settingsCard(chat)))
  .onCommand("pause", (chat, text) =>
    isOption("endPause", text) ? resume(chat) : chat.say(pause(chat, text)),
  )
  .onCommand("resume", resume)
  .onPress(actions.resume, resume)
  .onPress(actions.undoPause, (chat, [from, until, shown]) => {
    if (shown === chat.workspace.pausedUntil) restorePause(chat, { from, until });
    else chat.toast(t("The pause has changed since, so I undid nothing."));

    chat.show(pauseCard(chat));
  })
  .onPressShow(actions.pausePage, (chat, [page]) => pauseCard(chat, page))
  .onPress(actions.keepInPause, (chat, [kind, id, kept, page]) => {
    keepInPause(chat, { kind, id, kept });
    chat.show(pauseCard(chat, page));
  })
  .onPressShow(actions.openSettings, (chat, [page]) =>
    page === "main" ? settingsCard(chat) : dayPartsCard(chat),
  )
  .onPressShow(actions.changeSetting, (chat, [key]) => {
    requireInvited(chat);

    if (key === "zone") return askZone(chat);

    const asked = askForText(chat, { kind: "setting", key }, settingQuestion(key));
    return key === "country"
      ? { ...asked, buttons: [...placeButtons(chat), ...(asked.buttons ?? [])] }
      : asked;
  })
  .onPress(actions.chooseCountry, (chat, [country]) => {
    stopListening(chat);
    chat.show(countryReceipt(chat, setCountry(chat, { country })));
  })
  .onPress(actions.chooseZone, (chat, [timezone]) => {
    if (timezone !== chat.workspace.timezone) chat.show(zoneReceipt(chat, setTimezone(chat, { timezone })));
    else chat.toast(t("That is your zone already."));
  })
  .onPress(actions.chooseClock, (chat, [clock]) => {
    setPreferences(chat, { clock });
    chat.show(settingsCard(chat));
  })
  .onPress(actions.chooseDateOrder, (chat, [dateOrder]) => {
    setPreferences(chat, { dateOrder });
    chat.show(settingsCard(chat));
  })
  .onPress(actions.openGroup, (chat, [openToAll], ctx) => {
    requireOwner(ctx);
    updateWorkspace(chat, { openToAll });
    chat.show(settingsCard(chat));
  });

export async function answerZone(ctx: BotContext): Promise<void> {
  const found = await zonesIn(ctx);

  ctx.commit((chat) => {
    stopListening(chat);
    requireInvited(chat);

    // One member's journey must not move everyone's reminders.
    const isShared = found.length > 0 && presentMembers(chat, 2).length > 1;
    chat.say(isShared ? askWhoseZone(found) : settleZone(chat, ctx.said.text, found));
  });
}

/** For a location that was shared unasked. */
export async function offerZone(ctx: BotContext): Promise<void> {
  const found = await zonesIn(ctx);
  const buttons = found.map(({ zone }) => actions.chooseZone.button(t("Switch to {zone}", { zone }), zone));

  ctx.commit((chat) =>
    chat.say(
      chat.workspace.isGroup
        ? askWhoseZone(found)
        : message(t("I use a location only to find your time zone, and I do not keep it."), buttons),
    ),
  );
}
