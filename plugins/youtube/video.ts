import type { Innertube } from "youtubei.js";
import { phrase, type Web, WebError, z } from "../../src/plugin-api.ts";
import { watchUrl } from "./address.ts";
import { rankTracks, type Track } from "./transcript.ts";

export interface Video {
  title: string;
  description: string;
  /** Best first. Null when YouTube would not say. */
  tracks: Track[] | null;
}

const oEmbedSchema = z.object({ title: z.string().min(1) });

/** YouTube often turns servers away, so three ways are tried, from the one that gives most. */
export async function fetchVideo(web: Web, videoId: string): Promise<Video> {
  const failures: unknown[] = [];

  for (const way of [fromApi, fromWatchPage, fromOEmbed]) {
    try {
      const video = await way(web, videoId);
      if (video) return video;
    } catch (error) {
      failures.push(error);
    }
  }

  throw new WebError(
    phrase("YouTube did not give this video. It may be private or removed, or YouTube is out of reach."),
    { cause: new AggregateError(failures) },
  );
}

async function fromApi(web: Web, videoId: string): Promise<Video | null> {
  const innertube = await openInnertube(web);

  // The web client's caption addresses need a proof-of-origin token, and Android's do not.
  const info = await innertube.getBasicInfo(videoId, { client: "ANDROID" });
  const { title, short_description: description = "" } = info.basic_info;
  if (!title) return null;

  const isWithheld = !info.captions && info.playability_status?.status !== "OK";

  return { title, description, tracks: isWithheld ? null : rankTracks(info.captions?.caption_tracks ?? []) };
}

async function fromWatchPage(web: Web, videoId: string): Promise<Video | null> {
  // In the EU, YouTube shows its consent page unless this cookie is sent.
  const page = await web.get(watchUrl(videoId), { headers: { cookie: "SOCS=CAI" } });
  const meta = (name: string): { selector: string; attribute: string } => ({
    selector: `meta[property="og:${name}"]`,
    attribute: "content",
  });
  const [rows] = await web.scrape(page, [
    { rows: "html", fields: { title: meta("title"), description: meta("description") } },
  ]);
  const { title, description } = rows?.[0] ?? {};

  // A consent or robot check describes the site instead of the video.
  const isVideoPage = new URL(page.url).pathname === "/watch" && title !== "YouTube";

  return title && isVideoPage ? { title, description: description ?? "", tracks: null } : null;
}

async function fromOEmbed(web: Web, videoId: string): Promise<Video> {
  const query = new URLSearchParams({ url: watchUrl(videoId), format: "json" });
  const { bytes } = await web.get(`https://www.youtube.com/oembed?${query}`);
  const { title } = oEmbedSchema.parse(JSON.parse(new TextDecoder().decode(bytes)));

  return { title, description: "", tracks: null };
}

async function openInnertube(web: Web): Promise<Innertube> {
  const { Innertube, Log } = await import("youtubei.js");

  // It would print a warning for each part of an answer that is new to it.
  Log.setLevel(Log.Level.NONE);

  return Innertube.create({
    fetch: fetchThrough(web),
    // The player script is only for media addresses, and using it means running YouTube's code.
    retrieve_player: false,
    retrieve_innertube_config: false,
    generate_session_locally: true,
    enable_session_cache: false,
  });
}

function fetchThrough(web: Web): typeof fetch {
  return async (input, init) => {
    const request = new Request(input, init);
    const headers = Object.fromEntries(request.headers);
    const { status, bytes } = await web.request(
      request.url,
      request.method === "POST" ? { method: "POST", headers, body: await request.text() } : { headers },
    );

    return new Response(bytes.length > 0 ? new Uint8Array(bytes) : null, { status });
  };
}
