import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { Hono } from "hono";
import { etag } from "hono/etag";
import send from "send";
import { episodeFolder } from "../src/engine/audio-folders.ts";
import { inWorkspace } from "../src/engine/scope.ts";
import { feedEpisode } from "../src/features/podcasts/feed.ts";
import { drawCover } from "../src/io/audio/cover.ts";
import { EPISODE_FILE } from "../src/io/audio/upload-parts.ts";
import { openKey, PRIVATE } from "./open-key.ts";
import type { WebParts } from "./parts.ts";

interface Env {
  Bindings: HttpBindings;
  Variables: { workspaceId: number; album: string };
}

/** Podcast apps cannot sign in, so the address is the secret. */
export function podcast(parts: WebParts): Hono<Env> {
  const { core, settings } = parts;
  const covers = new Map<string, Uint8Array>();

  return new Hono<Env>()
    .use("/:token/*", async (context, next) => {
      const key = await openKey(parts, "feed", context.req.param("token"));
      if (!key) return context.text("There is no such podcast. /episodes gives a new address.", 404);

      context.set("workspaceId", key.workspaceId);
      context.set("album", key.name ?? "");
      return next();
    })
    .get("/:token", etag(), async (context) => {
      const { podcastXml } = await import("./podcast-xml.ts");
      const address = `${settings.url}/podcast/${context.req.param("token")}`;
      const xml =
        inWorkspace(core, context.var.workspaceId, (scope) =>
          podcastXml(scope, context.var.album, address),
        ) ?? "";

      return context.body(xml, 200, { ...PRIVATE, "Content-Type": "application/rss+xml; charset=utf-8" });
    })
    .get("/:token/cover.png", etag(), async (context) => {
      const { album } = context.var;
      const cover = covers.get(album) ?? (await drawCover(album));

      if (covers.size > 20) covers.clear();
      covers.set(album, cover);
      return context.body(Uint8Array.from(cover), 200, { ...PRIVATE, "Content-Type": "image/png" });
    })
    .get("/:token/:file{[\\w-]+\\.mp3}", (context) => {
      const { workspaceId, album } = context.var;
      const episode = inWorkspace(core, workspaceId, (scope) =>
        feedEpisode(scope, album, context.req.param("file").replace(".mp3", "")),
      );
      if (!episode) return context.text("That episode is not in this podcast.", 404);

      // It answers HEAD, byte ranges and conditional requests.
      const { incoming, outgoing } = context.env;
      outgoing.setHeaders(new Headers(PRIVATE));
      send(incoming, EPISODE_FILE, { root: episodeFolder(core, episode) }).pipe(outgoing);

      return RESPONSE_ALREADY_SENT;
    });
}
