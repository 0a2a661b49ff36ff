import * as actions from "../../src/cards/actions.ts";
import { feedCard, feedList } from "../../src/cards/feeds.ts";
import { noteCard } from "../../src/cards/notes.ts";
import { receipt } from "../../src/cards/receipts.ts";
import { queueAfterPress, queueCard } from "../../src/cards/stories.ts";
import { findItem } from "../../src/changes/items.ts";
import { feedName } from "../../src/feeds/check.ts";
import { changeFeed, refreshFeed, removeFeed } from "../../src/feeds/operations.ts";
import { subscribeToEach } from "../../src/feeds/typed.ts";
import { bareLinksIn, linkIn } from "../../src/notes/content.ts";
import { flagNote } from "../../src/notes/operations.ts";
import { askForArgument, askForText } from "../../src/questions/answers.ts";
import { readNote } from "../../src/reading/links.ts";
import { readLater } from "../../src/reading/queue.ts";
import { message } from "../../src/text/message.ts";
import { formatDay } from "../../src/time/format.ts";
import { timeContext } from "../../src/workspaces/scope.ts";
import type { BotContext, Chat } from "../context.ts";
import { Feature, shownValues } from "../feature.ts";
import { sourceOf } from "../source.ts";

const FILTER_HELP =
  "Send words with commas between. Only posts that mention one are kept, and a word after a minus drops a post: “rust, -crypto”. “none” clears it.";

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
        "Which feed, site or YouTube channel? Next time you can type “/subscribe example.com”.",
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
          "Send me the file: OPML, Pocket, Instapaper, browser bookmarks, Markdown, Todoist or a calendar, also as a zip.",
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
      chat.toast("Checking it now…");
    })
    .onPress(actions.filterFeed, (chat, [feedId]) => {
      const feed = findItem(chat, "feed", feedId);
      const { include, exclude } = feed;
      const current = [...include, ...exclude.map((word) => `-${word}`)].join(", ");

      chat.show(
        askForText(
          chat,
          { kind: "feedFilter", feedId },
          `Which posts of ${feedName(feed)}? ${FILTER_HELP}`,
          current || undefined,
        ),
      );
    })
    .onPress(actions.showNote, (chat, [id]) => chat.say(noteCard(chat, findItem(chat, "note", id))))
    .onPress(actions.readPage, (chat, [id], ctx) => readNote(chat, { id, messageId: ctx.msg?.message_id }))
    .onPress(actions.sortQueued, (chat, [id, verdict], ctx) => {
      if (verdict === "later")
        chat.toast(`Back in the queue on ${formatDay(readLater(chat, { id }), timeContext(chat))}.`);
      else {
        flagNote(chat, { id, flag: verdict, on: true });
        chat.toast(`${verdict === "read" ? "Marked read" : "Archived"}. /undo takes it back.`);
      }

      const listed = new Set(shownValues(ctx, actions.sortQueued).map(([noteId]) => noteId));
      chat.show(queueAfterPress(chat, [...listed]));
    });
}
