import { message } from "../../src/base/text/message.ts";
import { t } from "../../src/base/text/t.ts";
import { bareLinksIn, linkIn } from "../../src/base/text/tags.ts";
import { askForArgument, askForText } from "../../src/chat/questions/answers.ts";
import { receipt } from "../../src/engine/changes/hooks.ts";
import { findItem } from "../../src/engine/changes/items.ts";
import { timeContext } from "../../src/engine/scope.ts";
import * as actions from "../../src/features/feeds/actions.ts";
import { feedCard, feedList } from "../../src/features/feeds/cards/feeds.ts";
import { queueAfterPress, queueCard } from "../../src/features/feeds/cards/stories.ts";
import { feedName } from "../../src/features/feeds/check.ts";
import { changeFeed, refreshFeed, removeFeed } from "../../src/features/feeds/operations.ts";
import { subscribeToEach } from "../../src/features/feeds/typed.ts";
import { readPage, showNote, sortQueued } from "../../src/features/notes/actions.ts";
import { noteCard } from "../../src/features/notes/cards/notes.ts";
import { flagNote } from "../../src/features/notes/operations.ts";
import { readNote } from "../../src/features/notes/pages/links.ts";
import { readLater } from "../../src/features/notes/pages/unread.ts";
import { formatDay } from "../../src/language/format.ts";
import type { BotContext, Chat } from "../context.ts";
import { Feature, shownValues } from "../feature.ts";
import { sourceOf } from "../source.ts";

function subscribeCommand(chat: Chat, text: string, ctx: BotContext): void {
  const quoted = sourceOf(chat, ctx).attachment?.text ?? "";
  // A post may link to many pages, so only a plain list of links is followed whole.
  const inReply = bareLinksIn(quoted).map(linkIn).join(" ") || linkIn(quoted);
  const list = text || inReply;

  if (list) subscribeToEach(chat, list);
  else
    chat.say(
      askForArgument(
        chat,
        "subscribe",
        t("Which feed, site or YouTube channel? Next time you can type “/subscribe example.com”."),
      ),
    );
}

export function reading(): Feature {
  return new Feature()
    .onCommand("subscribe", subscribeCommand)
    .onCommand("feeds", (chat) => chat.say(feedList(chat, 0)))
    .onCommand("unsubscribe", (chat) => chat.say(feedList(chat, 0)))
    .onCommand("import", (chat) =>
      chat.say(
        message(
          t(
            "Send me the file: OPML, Pocket, Instapaper, browser bookmarks, Markdown, Todoist or a calendar, also as a zip.",
          ),
        ),
      ),
    )
    .onCommand("queue", (chat) => chat.say(queueCard(chat)))
    .onPress(actions.feedsPage, (chat, [page]) => chat.show(feedList(chat, page)))
    .onPress(actions.openFeed, (chat, [id]) => chat.show(feedCard(chat, findItem(chat, "feed", id))))
    .onPress(actions.switchFeed, (chat, [id, enabled]) =>
      chat.show(feedCard(chat, changeFeed(chat, { id, enabled }).item)),
    )
    .onPress(actions.holdFeed, (chat, [id, waitsForDigest]) =>
      chat.show(feedCard(chat, changeFeed(chat, { id, waitsForDigest }).item)),
    )
    .onPress(actions.dropFeed, (chat, [id]) => chat.show(receipt(chat, removeFeed(chat, { id }))))
    .onPress(actions.refresh, (chat, [id]) => {
      refreshFeed(chat, { id });
      chat.toast(t("Checking it now…"));
    })
    .onPress(actions.filterFeed, (chat, [feedId]) => {
      const feed = findItem(chat, "feed", feedId);
      const { include, exclude } = feed;
      const current = [...include, ...exclude.map((word) => `-${word}`)].join(", ");

      chat.show(
        askForText(
          chat,
          { kind: "feedFilter", feedId },
          t(
            "Which posts of {feed}? Send words with commas between. Only posts that mention one are kept, and a word after a minus drops a post: “rust, -crypto”. “none” clears it.",
            { feed: feedName(feed) },
          ),
          current || undefined,
        ),
      );
    })
    .onPress(showNote, (chat, [id]) => chat.say(noteCard(chat, findItem(chat, "note", id))))
    .onPress(readPage, (chat, [id], ctx) => readNote(chat, { id, messageId: ctx.msg?.message_id }))
    .onPress(sortQueued, (chat, [id, verdict], ctx) => {
      if (verdict === "later")
        chat.toast(
          t("Back in the queue on {day}.", { day: formatDay(readLater(chat, { id }), timeContext(chat)) }),
        );
      else {
        flagNote(chat, { id, flag: verdict, on: true });
        chat.toast(
          verdict === "read" ? t("Marked read. /undo takes it back.") : t("Archived. /undo takes it back."),
        );
      }

      const listed = new Set(shownValues(ctx.msg, sortQueued).map(([noteId]) => noteId));
      chat.show(queueAfterPress(chat, [...listed]));
    });
}
