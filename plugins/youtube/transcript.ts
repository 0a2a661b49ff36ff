import { type Web, z } from "../../src/plugin-api.ts";

export interface Track {
  base_url: string;
  language_code: string;
  /** "asr" marks automatic captions. */
  kind?: string | undefined;
}

const captionsSchema = z.object({
  events: z.array(z.object({ segs: z.array(z.object({ utf8: z.string().default("") })).default([]) })),
});

/** The spoken language first, and within a language what a person wrote. */
export function rankTracks(tracks: Track[]): Track[] {
  const languageOf = (track: Track): string | undefined => track.language_code.split("-")[0];
  const heard = tracks.filter(({ kind }) => kind === "asr").map(languageOf);

  // Automatic captions reveal the spoken language, unless the video is dubbed into several.
  const spoken = heard.length === 1 ? heard[0] : "en";
  const rank = (track: Track): number =>
    (languageOf(track) === spoken ? 0 : 2) + (track.kind === "asr" ? 1 : 0);

  return tracks.toSorted((a, b) => rank(a) - rank(b));
}

/** Empty when YouTube refuses, which it does with an error status or with an empty 200. */
export async function fetchTranscript(web: Web, track: Track): Promise<string> {
  try {
    const url = new URL(track.base_url, "https://www.youtube.com");
    url.searchParams.set("fmt", "json3");

    const { bytes } = await web.get(url.href);
    const { events } = captionsSchema.parse(JSON.parse(new TextDecoder().decode(bytes)));
    const cues = events.map(({ segs }) => segs.map(({ utf8 }) => utf8).join(""));

    return cues.join(" ").replace(/\s+/g, " ").trim();
  } catch {
    return "";
  }
}
