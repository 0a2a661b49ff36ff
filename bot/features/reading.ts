import { t } from "../../src/base/text/t.ts";
import { bareLinksIn, linkIn } from "../../src/base/text/tags.ts";
import { queueReadReceipt } from "../../src/chat/bulk/queue.ts";
import { askForArgument, askForText } from "../../src/chat/questions/answers.ts";
import { receipt } from "../../src/engine/changes/hooks.ts";
import { findItem } from "../../src/engine/changes/items.ts";
import { timeContext } from "../../src/engine/scope.ts";
import * as actions from "../../src/features/feeds/actions.ts";
import { feedCard, feedList } from "../../src/features/feeds/cards/feeds.ts";
import { queueAfterPress, queueCard } from "../../src/features/feeds/cards/queue.ts";
import { feedName } from "../../src/features/feeds/check.ts";
import { changeFeed, holdAllFeeds, refreshFeed, removeFeed } from "../../src/features/feeds/operations.ts";
import { subscribeToEach } from "../../src/features/feeds/typed.ts";
import { readPage, showNote, sortQueued } from "../../src/features/notes/actions.ts";
import { noteCard } from "../../src/features/notes/cards/notes.ts";
import { flagNote } from "../../src/features/notes/operations.ts";
import { readNote } from "../../src/features/notes/pages/links.ts";
import { markQueueRead, readLater } from "../../src/features/notes/pages/unread.ts";
import { formatDay } from "../../src/language/format.ts";
import type { BotContext, Chat } from "../context.ts";
import { Feature, shownValues } from "../feature.ts";
import { sourceOf } from "../source.ts";

function subscribeCommand(chat: Chat, text: string, ctx: BotContext): void {
  const quoted = sourceOf(chat, ctx).attachment?.text ?? "";
  // A post may link to many pages, so only a plain list of links is followed whole.
  const inReply = bareLinksIn(quoted).map(linkIn).join(" ") || linkIn(quoted);
  const list = text || inReply;
  const usage = t(
    "Which feed, site, YouTube channel or calendar? Next time you can type “/subscribe example.com”.",
  );

  if (list) subscribeToEach(chat, list);
  else chat.say(askForArgument(chat, "subscribe", usage));
}

export const reading = new Feature()
  .onCommand("subscribe", subscribeCommand)
  .onCommand("feeds", (chat) => chat.say(feedList(chat, 0)))
  .onCommand("unsubscribe", (chat) => chat.say(feedList(chat, 0)))
  .onCommand("import", (chat) =>
    chat.say(
      t(
        "Send me the file: OPML, Pocket, Instapaper, browser bookmarks, Markdown, Todoist or a calendar, also as a zip.",
      ),
    ),
  )
  .onCommand("queue", (chat) => chat.say(queueCard(chat)))
  .onPressShow(actions.feedsPage, (chat, [page]) => feedList(chat, page))
  .onPressShow(actions.openFeed, (chat, [id]) => feedCard(chat, findItem(chat, "feed", id)))
  .onPressShow(actions.switchFeed, (chat, [id, enabled]) =>
    feedCard(chat, changeFeed(chat, { id, enabled }).item),
  )
  .onPressShow(actions.holdFeed, (chat, [id, waitsForDigest]) =>
    feedCard(chat, changeFeed(chat, { id, waitsForDigest }).item),
  )
  .onPressShow(actions.holdFeeds, (chat, [waitsForDigest]) => {
    holdAllFeeds(chat, { waitsForDigest });

    return feedList(chat, 0);
  })
  .onPressShow(actions.dropFeed, (chat, [id]) => receipt(chat, removeFeed(chat, { id })))
  .onPress(actions.refresh, (chat, [id]) => {
    refreshFeed(chat, { id });
    chat.toast(t("Checking it now…"));
  })
  .onPressShow(actions.filterFeed, (chat, [feedId]) => {
    const feed = findItem(chat, "feed", feedId);
    const { include, exclude } = feed;
    const current = [...include, ...exclude.map((word) => `-${word}`)].join(", ");
    const question = t(
      "Which posts of {feed}? Send words with commas between. Only posts that mention one are kept, and a word after a minus drops a post: “rust, -crypto”. “none” clears it.",
      { feed: feedName(feed) },
    );

    return askForText(chat, { kind: "feedFilter", feedId }, question, current || undefined);
  })
  .onPress(showNote, (chat, [id]) => chat.say(noteCard(chat, findItem(chat, "note", id))))
  .onPress(readPage, (chat, [id], ctx) => readNote(chat, { id, messageId: ctx.msg?.message_id }))
  .onPressShow(actions.queuePage, (chat, [, offset]) => queueCard(chat, offset))
  .onPressShow(actions.readAll, (chat, [which, savedBy]) =>
    queueReadReceipt(
      markQueueRead(chat, { which, savedBy }),
      actions.queuePage.button(t("Reading Queue"), 0, 0),
    ),
  )
  .onPress(sortQueued, (chat, [id, verdict], ctx) => {
    if (verdict === "later") {
      const day = formatDay(readLater(chat, { id }), timeContext(chat));
      chat.toast(t("Back in the queue on {day}.", { day }));
    } else {
      flagNote(chat, { id, flag: verdict, on: true });
      chat.toast(
        verdict === "read" ? t("Marked read. /undo takes it back.") : t("Archived. /undo takes it back."),
      );
    }

    const listed = new Set(shownValues(ctx.msg, sortQueued).map(([noteId]) => noteId));
    const [offset = 0] = shownValues(ctx.msg, actions.queuePage)[0] ?? [];
    chat.show(queueAfterPress(chat, [...listed], offset));
  });
