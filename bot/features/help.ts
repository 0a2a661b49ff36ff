import { statusCard, usageCard } from "../../src/admin/health/status-card.ts";
import { type Message, message } from "../../src/base/text/message.ts";
import { bold, italic, lines, type Part, paragraphs, type Rich } from "../../src/base/text/rich.ts";
import { t } from "../../src/base/text/t.ts";
import { closeCard } from "../../src/engine/cards/actions.ts";
import type { BotContext, BotParts, Chat } from "../context.ts";
import { Feature } from "../feature.ts";
import { undoCommand } from "./undo.ts";

export const examples = (): Rich =>
  lines(
    t("Try:"),
    t("• remind me in 20 minutes to call Dana"),
    t("• remind me on the 1st of every month to pay rent"),
    t("• digest every weekday at 8am"),
    t("/help shows the rest."),
  );

export const podcastHelp = (): Message =>
  message(
    lines(
      t("🎧 Nothing is set. With no model, I understand podcasts like these:"),
      t("• every morning turn the top three Hacker News stories into a podcast"),
      t("• every evening turn https://example.com/feed.xml into a podcast"),
      t("To hear a note or a digest, press Listen on it. For a reminder, start with “remind me”."),
    ),
  );

/** With privacy mode on, as it is for a new bot, Telegram does not pass a mention on. */
function groupHint({ chat, me }: BotContext): Part {
  if (chat?.type === "private") return null;

  return italic(
    me.can_read_all_group_messages
      ? t("In a group, use a command, mention me or reply to me.")
      : t(
          "In a group, reply to one of my messages, or use a command such as “/remind@{bot} tomorrow at 9am call Dana”. Telegram shows me other messages only if I am an admin here.",
          { bot: me.username },
        ),
  );
}

function helpCard(hasModel: boolean, ctx: BotContext): Message {
  return message(
    paragraphs(
      lines(
        bold(t("Reminders")),
        t("• remind me tomorrow at 9am to call Dana"),
        t("• every day at 8am take the tablet !high"),
        t("• nag me every 15 minutes until it's done to send the invoice"),
        t("• “remind me Friday”, in reply to any message"),
        t("Edit your message to change it. Reply to a ring with a time to snooze it."),
        "/reminders /undo",
      ),
      lines(
        bold(t("Ask")),
        t("• what do I have on Friday?"),
        t("• when is the dentist?"),
        t("• did I take my pill?"),
        "/today /tomorrow /week /overdue /search",
      ),
      lines(
        bold(t("Did it happen?")),
        t("• /log insulin"),
        t("• who fed the cat?"),
        t("• “30 tablets left” or “got 60 more”, in reply to a ring"),
      ),
      lines(
        bold(t("Change")),
        t("• move the dentist to Friday"),
        t("• skip the gym tomorrow"),
        t("• move everything overdue to today"),
        t("• /done 1 2 3, after a numbered list"),
        "/triage /done",
      ),
      lines(
        bold(t("Tasks, money and rules")),
        t("• /task Export the reel due Friday @GB ~2h"),
        t("• spent 15.99 on Netflix"),
        t("• briefing every weekday at 8am"),
        t("• weekly review every Friday at 5pm"),
        "/tasks /review /subscriptions /rules /rule /activity",
      ),
      lines(
        bold(t("Lists")),
        t("• add oats and rice to the shopping list"),
        t("• add book the studio to the reel's checklist"),
        t("Reply to a list to add items, and tap one to tick it."),
        "/list /lists",
      ),
      lines(
        bold(t("In a group")),
        t("• /remind Bo at 2pm to fetch the parcel"),
        t("• /remind every Tuesday 7pm bins, Ana and Bo take turns"),
        t("• /assign the parcel to Ana"),
        t("• /today Bo"),
      ),
      lines(
        bold(t("Notes")),
        t("• /note Call the plumber #home"),
        t("• remember that the gate code is 4711"),
        t("• forward a message, or send a link"),
        "/notes /memories /trash",
      ),
      lines(
        bold(t("Schedules")),
        t("• digest every weekday at 8am"),
        t("• resurface notes every Sunday at 6pm"),
        hasModel &&
          t("• each morning read https://example.com/trains, and tell me only if the S3 is affected"),
        "/schedules /new",
      ),
      lines(
        bold(t("Watch a page")),
        t("• tell me when example.com/lamp drops below 50"),
        t("• “tell me when this changes”, in reply to a link"),
        "/watches",
      ),
      lines(
        bold(t("Reading")),
        t("• /subscribe example.com"),
        t("• hacker news every day at 8am"),
        t("• send an OPML, Pocket, bookmarks, Todoist or calendar file to import it"),
        t("• press Listen on a note or a digest"),
        "/queue /feeds /episodes /plugins",
      ),
      lines(
        bold(t("Calendars")),
        t("• send a calendar's .ics or webcal:// address"),
        t("• remind me an hour before the board call"),
        t("• every weekday at 7am pack lunch, except during School holidays"),
        "/calendars",
      ),
      lines(
        bold(t("Between chats")),
        t("• remind Bo at 2pm to fetch the parcel"),
        t("• …and tell Bo if I haven't after 30 minutes"),
        "/agreements",
      ),
      lines(bold(t("From elsewhere")), "/web /ical /apikey"),
      lines(bold(t("When something did not come")), "/why /status"),
      lines(bold(t("Yours to change")), "/settings /timezone /pause /usage /export /forget /invite /people"),
      italic(
        hasModel
          ? t("You can also ask in your own words, in any language, or by voice.")
          : t("No model is set up, so I understand English phrases like those above."),
      ),
      groupHint(ctx),
    ),
  );
}

function start(chat: Chat, _text: string, ctx: BotContext): void {
  const greeting = t("👋 I'm Tickler. Say what and when, and it arrives on time.");

  chat.say(message(paragraphs(greeting, examples(), groupHint(ctx))));
}

export function help({ model, vitals }: BotParts): Feature {
  return new Feature()
    .onCommand("start", start)
    .onCommand("help", (chat, _text, ctx) => chat.say(helpCard(model !== undefined, ctx)))
    .onCommand("undo", undoCommand)
    .onCommand("usage", (chat) => chat.say(usageCard(chat, model)))
    .onPressShow(closeCard, () => t("OK, nothing changed."))
    .onSlowCommand("status", async (ctx) => {
      const queueWorks = await vitals.queueWorks();

      ctx.commit((chat) => chat.say(statusCard(chat, vitals, { queueWorks, model })));
    });
}
