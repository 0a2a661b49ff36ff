import { Bot, type Middleware } from "grammy";
import { MINUTE } from "../src/time/units.ts";
import { access } from "./access.ts";
import { lateCaption } from "./albums.ts";
import { clientOptions } from "./api.ts";
import type { BotContext, BotParts } from "./context.ts";
import { joinExchange } from "./exchange.ts";
import { Feature } from "./feature.ts";
import { agenda } from "./features/agenda.ts";
import { data } from "./features/data.ts";
import { followEdit, onlyRealEdits } from "./features/edits.ts";
import { episodes } from "./features/episodes.ts";
import { help } from "./features/help.ts";
import { imports } from "./features/imports.ts";
import { apiKeys } from "./features/keys.ts";
import { money, moneyAnswer } from "./features/money.ts";
import { keepForward, notes } from "./features/notes.ts";
import { people } from "./features/people.ts";
import { plugins } from "./features/plugins.ts";
import { answerWithText, answerWithTime, questions } from "./features/questions.ts";
import { reading } from "./features/reading.ts";
import { clearReminder, replyToCard } from "./features/reminder-text.ts";
import { reminders } from "./features/reminders.ts";
import { afterRing, replyToRing, rings } from "./features/rings.ts";
import { rules } from "./features/rules.ts";
import { schedules } from "./features/schedules.ts";
import { settings, zoneAnswers } from "./features/settings.ts";
import { tasks } from "./features/tasks.ts";
import { text } from "./features/text.ts";
import { voice } from "./features/voice.ts";
import { web } from "./features/web.ts";
import { shorthand } from "./shorthand.ts";

export interface Scenes {
  firstRun: Middleware<BotContext>;
  forms: Middleware<BotContext>;
}

// The outbox and /export have clients of their own.
const TIMEOUT = 2 * MINUTE;

/** The order decides who gets a message that several could read. */
export function createBot(parts: BotParts, scenes: Scenes): Bot<BotContext> {
  const { token, transformer } = parts.link;
  const bot = new Bot<BotContext>(token, { client: clientOptions(parts.link, TIMEOUT) });
  if (transformer) bot.api.config.use(transformer);

  bot.use(joinExchange(parts.core), access(parts), onlyRealEdits, scenes.firstRun, lateCaption);
  bot.use(new Feature().claim(followEdit), voice(parts), new Feature().claim(keepForward), shorthand());
  bot.use(
    help(parts),
    people(parts),
    apiKeys(parts),
    web(parts),
    settings(),
    reminders(),
    agenda(),
    rings(),
    tasks(),
    rules(),
    money(),
    schedules(),
    notes(parts),
    reading(),
    episodes(parts),
    plugins(),
    questions(),
    data(parts),
  );

  bot.use(
    new Feature()
      .claim(replyToRing)
      .claim(replyToCard)
      .claim(answerWithTime)
      .claim(clearReminder)
      .claim(moneyAnswer)
      .claim(answerWithText),
  );
  bot.use(zoneAnswers(), scenes.forms, new Feature().claim(afterRing), imports(parts), text(parts));

  return bot;
}
