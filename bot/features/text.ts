import { message } from "../../src/base/text/message.ts";
import { italic, lines, paragraphs, quote } from "../../src/base/text/rich.ts";
import { clip } from "../../src/base/text/words.ts";
import { askAssistant } from "../../src/chat/assistant/turns.ts";
import { whyCard } from "../../src/chat/overview/runs.ts";
import { settleTime } from "../../src/chat/questions/time.ts";
import { readReminderLines } from "../../src/chat/requests/lines.ts";
import { asksForPodcast, asksToStopPodcast, podcastRequest } from "../../src/chat/requests/podcast.ts";
import * as actions from "../../src/engine/cards/actions.ts";
import { findJobType } from "../../src/engine/plugins/config.ts";
import { makesEpisodes } from "../../src/engine/plugins/settings.ts";
import { ask, stopListening } from "../../src/engine/questions/question.ts";
import { readingContext } from "../../src/engine/scope.ts";
import { scheduleCard, scheduleList } from "../../src/features/schedules/cards/schedules.ts";
import { listSchedules } from "../../src/features/schedules/operations.ts";
import { keepAsTask } from "../../src/features/tasks/cards/task-actions.ts";
import { readScheduleRequest } from "../../src/language/index.ts";
import type { BotContext, BotParts, Step } from "../context.ts";
import { Feature, isPlainMessage } from "../feature.ts";
import { sourceOf } from "../source.ts";
import { EXAMPLES } from "./help.ts";
import { spentRequest } from "./money.ts";
import { keepFile } from "./notes.ts";
import { namesJob, otherReminder, secondThought } from "./reminder-text.ts";
import { noteRequest, sharedLink, subscribeRequest } from "./saving-text.ts";
import { stopRequest } from "./schedules.ts";
import { doneRequest, taskRequest } from "./tasks.ts";

const ASKS_WHY =
  /^(why (did ?n['’]?t|did not|did i not|have ?n['’]?t|has ?n['’]?t|was ?n['’]?t|was .{1,60} late)|what happened to my)\b/i;

const PODCAST_HELP = lines(
  "🎧 Nothing is set. With no model, I understand podcasts like these:",
  "• every morning turn the top three Hacker News stories into a podcast",
  "• every evening turn https://example.com/feed.xml into a podcast",
  "To hear a note or a digest, press Listen on it. For a reminder, start with “remind me”.",
);

/** What no form or question wanted, from the most certain reading to the least. */
export function text({ model }: BotParts): Feature {
  const feature = new Feature();
  const plain = new Feature()
    .claim((ctx) => taskRequest(ctx, model !== undefined))
    .claim(doneRequest)
    .claim(spentRequest)
    .claim((ctx) => !model && (stopRequest(ctx) ?? stopPodcast(ctx)))
    .claim(scheduleRequest)
    .claim(noteRequest)
    .claim(subscribeRequest)
    .claim(({ said }) => ASKS_WHY.test(said.text) && ((chat) => chat.say(whyCard(chat, said.text))))
    .claim((ctx) => wantsPodcast(ctx) && (model ? toModel(ctx) : (chat) => chat.say(message(PODCAST_HELP))))
    .claim((ctx) => otherReminder(ctx, model !== undefined))
    .claim(keepFile)
    .claim((ctx) => sharedLink(ctx, model !== undefined))
    .claim((ctx) => !model && (secondThought(ctx) ?? smallTalk(ctx)))
    .claim((ctx) => ctx.said.text !== "" && (model ? toModel(ctx) : offerToKeep(ctx)))
    .claim(() => (chat) => chat.say(message("Tell me what and when, or see /help.")));

  feature.filter(isPlainMessage, plain);

  // In a group, an unknown command that names no bot is probably another bot's.
  return feature
    .claim(
      (ctx) =>
        ctx.message &&
        (ctx.chat?.type === "private" || ctx.said.namesBot) &&
        ((chat) => chat.say(message("I don't know that command. /help lists them."))),
    )
    .claim(
      (ctx) =>
        ctx.callbackQuery &&
        ((chat) =>
          chat.toast(
            `That button is out of date${chat.workspace.isGroup ? ", or is for someone else" : ""}.`,
          )),
    );
}

function scheduleRequest(ctx: BotContext): Step | null {
  const scope = ctx.scope();
  const podcast = podcastRequest(ctx.said.text);
  const jobWords = podcast?.config.feedUrl
    ? { rss: ["feed"] }
    : Object.fromEntries(scope.core.jobTypes.map(({ type, words }) => [type, words]));
  const reading = readScheduleRequest(podcast?.text ?? ctx.said.text, readingContext(scope), jobWords);
  if (!reading || reading.kind === "unclear") return null;
  if (podcast && !findJobType(scope.core, reading.jobType).findsStories) return null;

  return (chat) =>
    chat.say(
      settleTime(
        chat,
        { for: "schedule", input: { jobType: reading.jobType, config: podcast?.config } },
        reading,
      ),
    );
}

/** A request for a podcast that was not understood must not become a reminder to make one. */
function wantsPodcast(ctx: BotContext): boolean {
  const { text: said } = ctx.said;
  if (!ctx.message?.text || !asksForPodcast(said, true)) return false;

  const [line] = readReminderLines(said, readingContext(ctx.scope()), false);
  return !line?.reading.cued && asksForPodcast(said, line !== undefined);
}

function stopPodcast({ said }: BotContext): Step | null {
  if (!asksToStopPodcast(said.text)) return null;

  return (chat) => {
    const [only, other] = listSchedules(chat, {}).filter((schedule) => makesEpisodes(chat, schedule));

    chat.say(only && !other ? scheduleCard(chat, only) : scheduleList(chat, 0));
  };
}

function smallTalk({ said }: BotContext): Step | null {
  const greets = /^(hi|hello|hey)( there)?[.!]*$/i.test(said.text);
  const thanks = /^(thanks|thank you|thx|ok|okay|great|cool|👍)[.!]*$/iu.test(said.text);

  return greets || thanks
    ? (chat) => chat.say(message(greets ? paragraphs("👋 Hello.", EXAMPLES) : "👍"))
    : null;
}

function toModel(ctx: BotContext): Step {
  return (chat) => {
    const { messageId, attachment } = sourceOf(chat, ctx);

    stopListening(chat);
    askAssistant(chat, { text: ctx.said.text, messageId, quoted: attachment });
  };
}

function offerToKeep(ctx: BotContext): Step {
  const { said } = ctx;

  return (chat) => {
    const id = ask(chat, { kind: "unsorted", text: said.text, ...sourceOf(chat, ctx) });

    chat.say(
      message(
        lines(
          "❓ What should I do with this? Nothing is saved yet.",
          quote(clip(said.text, 300)),
          italic("With no model set up, I understand only phrases like those in /help."),
        ),
        [actions.keepAsReminder.button("Set a reminder", id), keepAsTask.button("Add a task", id)],
        [
          actions.keepAsNote.button("Keep as a note", id),
          namesJob(chat, said.text) && actions.newSchedule.button("New schedule"),
          actions.dismissQuestion.button("Nothing", id),
        ],
      ),
    );
  };
}
