import { message } from "../../src/base/text/message.ts";
import { bold, lines, struck } from "../../src/base/text/rich.ts";
import { t } from "../../src/base/text/t.ts";
import { outbox } from "../../src/db/tables.ts";
import { requireInvited } from "../../src/engine/access/guests.ts";
import { sendSecret } from "../../src/engine/access/keys.ts";
import { listenNote } from "../../src/features/notes/actions.ts";
import * as actions from "../../src/features/podcasts/actions.ts";
import { albumCard, albumList } from "../../src/features/podcasts/cards/albums.ts";
import { episodeCard } from "../../src/features/podcasts/cards/episodes.ts";
import { addFeedAddress } from "../../src/features/podcasts/feed.ts";
import { findEpisode, publishEpisode } from "../../src/features/podcasts/library.ts";
import {
  cancelEpisode,
  deleteEpisode,
  listenToNote,
  listenToRun,
  playEpisode,
  retryEpisode,
} from "../../src/features/podcasts/operations.ts";
import { listenRun } from "../../src/features/schedules/actions.ts";
import type { BotParts, Chat } from "../context.ts";
import { Feature } from "../feature.ts";
import { localHint, requireWeb } from "./keys.ts";

export function episodes({ webUrl, link }: BotParts): Feature {
  function sendAddress(chat: Chat, [id, replace]: [number, boolean]): void {
    requireInvited(chat);
    const url = requireWeb(webUrl, link);
    const { album } = findEpisode(chat, id);
    const text = lines(
      t.rich("🎧 In your podcast app, add {album} by this address. Anyone who has it can listen.", {
        album: bold(album),
      }),
      replace && t("Its earlier addresses no longer work."),
      localHint(url),
      `${url}/podcast/`,
    );

    sendSecret(chat, addFeedAddress(chat, { album, replace }), message(text));
    if (chat.workspace.isGroup) chat.toast(t("I sent you the address privately."));
  }

  return new Feature()
    .onCommand("episodes", (chat) => chat.say(albumList(chat, 0)))
    .onPress(listenNote, (chat, [id]) => listenToNote(chat, { id }))
    .onPress(listenRun, (chat, [id]) => listenToRun(chat, { id }))
    .onPressShow(actions.albumsPage, (chat, [page]) => albumList(chat, page))
    .onPressShow(actions.albumPage, (chat, [id, page]) => albumCard(chat, findEpisode(chat, id).album, page))
    .onPress(actions.feedAddress, sendAddress)
    .onPressShow(actions.openEpisode, (chat, [id]) => episodeCard(chat, findEpisode(chat, id)))
    .onPress(actions.showEpisode, (chat, [id]) => chat.say(episodeCard(chat, findEpisode(chat, id))))
    .onPress(actions.play, (chat, [id]) => playEpisode(chat, { id }))
    .onPressShow(actions.publish, (chat, [id, published]) =>
      episodeCard(chat, publishEpisode(chat, { id, published })),
    )
    .onPress(actions.retry, (chat, [id], ctx) => retryEpisode(chat, { id, messageId: ctx.msg?.message_id }))
    .onPress(actions.cancel, (chat, [id], ctx) => {
      const episode = cancelEpisode(chat, { id });

      if (chat.rows(outbox).get(episode.progressId ?? 0)?.messageId !== ctx.msg?.message_id)
        chat.show(episodeCard(chat, episode));
    })
    .onPress(actions.dropEpisode, (chat, [id, confirmed], ctx) => {
      if (confirmed) {
        const { title } = deleteEpisode(chat, { id, messageId: ctx.msg?.message_id });

        chat.show(message(t.rich("🗑 Deleted: {title}", { title: struck(title) })));
        return;
      }

      const title = bold(findEpisode(chat, id).title);

      chat.show(
        message(t.rich("Delete {title} and its audio? That cannot be undone. Its notes stay.", { title }), [
          actions.dropEpisode.button(t("Delete"), id, true),
          actions.openEpisode.button(t("Keep"), id),
        ]),
      );
    });
}
