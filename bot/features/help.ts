import { statusCard, usageCard } from "../../src/admin/health/status-card.ts";
import { type Message, message } from "../../src/base/text/message.ts";
import { bold, italic, lines, type Part, paragraphs } from "../../src/base/text/rich.ts";
import { closeCard } from "../../src/engine/cards/actions.ts";
import type { BotContext, BotParts } from "../context.ts";
import { Feature, isCommand } from "../feature.ts";
import { undoCommand } from "./undo.ts";

export const EXAMPLES = lines(
  "Try:",
  "• remind me in 20 minutes to call Dana",
  "• remind me on the 1st of every month to pay rent",
  "• digest every weekday at 8am",
  "/help shows the rest.",
);

/** With privacy mode on, as it is for a new bot, Telegram does not pass a mention on. */
function groupHint({ chat, me }: BotContext): Part {
  if (chat?.type === "private") return null;

  return italic(
    me.can_read_all_group_messages
      ? "In a group, use a command, mention me or reply to me."
      : `In a group, reply to one of my messages, or use a command such as “/remind@${me.username} tomorrow at 9am call Dana”. Telegram shows me other messages only if I am an admin here.`,
  );
}

function helpCard(hasModel: boolean, ctx: BotContext): Message {
  return message(
    paragraphs(
      lines(
        bold("Reminders"),
        "• remind me tomorrow at 9am to call Dana",
        "• every day at 8am take the tablet !high",
        "• nag me every 15 minutes until it's done to send the invoice",
        "• “remind me Friday”, in reply to any message",
        "Edit your message to change it. Reply to a ring with a time to snooze it.",
        "/today /week /reminders /undo",
      ),
      lines(
        bold("Tasks, money and rules"),
        "• /task Export the reel due Friday @GB ~2h",
        "• spent 15.99 on Netflix",
        "• briefing every weekday at 8am",
        "/tasks /done /subscriptions /rules /rule /activity",
      ),
      lines(
        bold("Notes"),
        "• /note Call the plumber #home",
        "• remember that the gate code is 4711",
        "• forward a message, or send a link",
        "/notes /search /memories /trash",
      ),
      lines(
        bold("Schedules"),
        "• digest every weekday at 8am",
        "• resurface notes every Sunday at 6pm",
        "/schedules /new",
      ),
      lines(
        bold("Reading"),
        "• /subscribe example.com",
        "• hacker news every day at 8am",
        "• send an OPML, Pocket, bookmarks, Todoist or calendar file to import it",
        "• press Listen on a note or a digest",
        "/queue /feeds /episodes /plugins",
      ),
      lines(bold("From elsewhere"), "/web /apikey"),
      lines(bold("When something did not come"), "/why /status"),
      lines(bold("Yours to change"), "/settings /timezone /pause /usage /export /forget /invite /people"),
      italic(
        hasModel
          ? "You can also ask in your own words, in any language, or by voice."
          : "No model is set up, so I understand English phrases like those above.",
      ),
      groupHint(ctx),
    ),
  );
}

export function help({ model, vitals }: BotParts): Feature {
  const feature = new Feature()
    .onCommand("start", (chat, _text, ctx) =>
      chat.say(
        message(
          paragraphs("👋 I'm Tickler. Say what and when, and it arrives on time.", EXAMPLES, groupHint(ctx)),
        ),
      ),
    )
    .onCommand("help", (chat, _text, ctx) => chat.say(helpCard(model !== undefined, ctx)))
    .onCommand("undo", undoCommand)
    .onCommand("usage", (chat) => chat.say(usageCard(chat, model)))
    .onPress(closeCard, (chat) => chat.show(message("OK, nothing changed.")));

  feature.filter(isCommand("status"), async (ctx) => {
    const queueWorks = await vitals.queueWorks();

    ctx.commit((chat) => chat.say(statusCard(chat, vitals, { queueWorks, model })));
  });

  return feature;
}
