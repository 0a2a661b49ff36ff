import { eq } from "drizzle-orm";
import { type Message, message } from "../../../base/text/message.ts";
import { bold, dotted, lines, rich } from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import { type Episode, episodes, keys } from "../../../db/tables.ts";
import { listButtons, listingOf, pageWindow } from "../../../engine/cards/paging.ts";
import type { Scope } from "../../../engine/scope.ts";
import * as actions from "../actions.ts";
import { addressesOf } from "../feed.ts";
import { listAlbums, listEpisodes } from "../library.ts";
import { clockTime, STAGES } from "./episodes.ts";

export function briefStanding({ status, stage, durationMs, published }: Episode): string {
  if (status === "ready") return dotted(clockTime(durationMs ?? 0), !published && t("not published")).text;
  if (status === "failed") return t("⚠️ failed at the {stage} stage", { stage: STAGES[stage].name });

  return status === "cancelled" ? t("cancelled") : t("⏳ being made");
}

const episodeCount = (count: number): string =>
  t("{count, plural, one {# episode} other {{count} episodes}}", { count });

export function albumList(scope: Scope, page: number): Message {
  const all = listAlbums(scope, {});
  const [only, other] = all;
  if (!only)
    return message(
      t(
        "No episodes yet. Press Listen on a note or a digest, or try “every morning turn the top three Hacker News stories into a podcast”.",
      ),
    );
  if (!other) return albumCard(scope, only.album, 0);

  const listing = listingOf(all, page);

  return message(
    lines(
      t("🎧 {count, plural, one {# album} other {{count} albums}}", { count: all.length }),
      ...listing.shown.map(({ album, total }, index) =>
        dotted(rich(`${listing.offset + index + 1}. `, bold(album)), episodeCount(total)),
      ),
    ),
    ...listButtons(listing, (text, id) => actions.albumPage.button(text, id, 0), actions.albumsPage.button),
  );
}

export function albumCard(scope: Scope, album: string, page: number): Message {
  const total = scope.rows(episodes).count(eq(episodes.album, album));
  const window = pageWindow(page, total);
  const shown = listEpisodes(scope, { album, ...window });
  const id = shown[0]?.id;
  if (id === undefined) return albumList(scope, 0);

  const hasAddress = scope.rows(keys).count(addressesOf(album)) > 0;

  return message(
    lines(
      dotted(rich("🎧 ", bold(album)), episodeCount(total)),
      ...shown.map((episode, index) =>
        dotted(`${window.offset + index + 1}. ${oneLine(episode.title, 80)}`, briefStanding(episode)),
      ),
    ),
    ...listButtons({ ...window, shown, total }, actions.openEpisode.button, (text, to) =>
      actions.albumPage.button(text, id, to),
    ),
    [
      actions.feedAddress.button(hasAddress ? t("Another address") : t("Feed address"), id, false),
      hasAddress && actions.feedAddress.button(t("Replace address"), id, true),
    ],
    [total < scope.rows(episodes).count() && actions.albumsPage.button(t("‹ Albums"), 0)],
  );
}
