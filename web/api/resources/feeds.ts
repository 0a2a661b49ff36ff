import { z } from "zod";
import { blame, UserError } from "../../../src/base/errors.ts";
import { withoutPassword } from "../../../src/base/text/rich.ts";
import { word } from "../../../src/base/text/t.ts";
import { feedName } from "../../../src/features/feeds/check.ts";
import {
  changeFeed,
  listFeeds,
  refreshFeed,
  removeFeed,
  subscribe,
} from "../../../src/features/feeds/operations.ts";
import { looksLikeCalendar } from "../../../src/io/net/calendar-addresses.ts";
import { defineEndpoint } from "../endpoint.ts";
import { instant, iso, isoOrNull, sliceOf, withId } from "../fields.ts";
import { resourceEndpoints } from "../resource.ts";
import { runView, runViewOf } from "./runs.ts";

export const feedEndpoints = [
  ...resourceEndpoints({
    kind: "feed",
    creates:
      "Subscribes to a feed, or to the one that a site names. It is pending until it has been read. If none is found there, it is removed, and the chat is told why.",
    isTool: false,
    fields: changeFeed.input.omit({ id: true }).extend({ url: z.string().optional() }),
    view: z
      .object({
        id: z.number().int(),
        url: z.string(),
        name: z.string(),
        pending: z.boolean(),
        enabled: z.boolean(),
        include: z.array(z.string()),
        exclude: z.array(z.string()),
        waitsForDigest: z.boolean(),
        checkedAt: instant.nullable(),
        error: z.string().nullable(),
        createdAt: instant,
      })
      .meta({ id: "Feed" }),

    viewOf: (_scope, feed) => ({
      ...feed,
      url: withoutPassword(feed.url),
      name: feedName(feed),
      pending: feed.progressId !== null,
      checkedAt: isoOrNull(feed.checkedAt),
      error: feed.error && word(feed.error),
      createdAt: iso(feed.createdAt),
    }),

    list: (scope, page) => sliceOf(listFeeds(scope, {}), page),

    save(scope, { url, ...options }, stored) {
      if (stored && url && url !== withoutPassword(stored.url))
        throw new UserError("That cannot be changed. Subscribe to the other address.", { field: "url" });
      if (stored) return changeFeed(scope, { id: stored.id, ...options });

      if (url && looksLikeCalendar(url))
        throw new UserError("That is a calendar. Follow it with POST /api/calendars.", { field: "url" });

      const feed = blame("url", () => subscribe(scope, { ...options, url: url ?? "" }));
      const { item } = changeFeed(scope, { id: feed.id, enabled: options.enabled });

      return { item, outcome: item.progressId === null ? "changed" : "created" };
    },

    remove: removeFeed,
  }),

  defineEndpoint("post /feeds/{id}/run", {
    name: "refresh_feed",
    summary: "Checks the feed now. Refused while a check is under way.",
    statuses: [202],
    input: withId,
    output: z.object({ run: runView }),
    handle: (scope, input) => ({ reply: { run: runViewOf(scope, refreshFeed(scope, input)) } }),
  }),
];
