import { type Content, defineSource } from "../../src/plugin-api.ts";
import { videoIdOf, watchUrl } from "./address.ts";
import { fetchTranscript } from "./transcript.ts";
import { fetchVideo } from "./video.ts";

const TRACKS_TRIED = 2;

export const youtube = defineSource({
  type: "youtube",
  title: "YouTube",
  description: "A video's transcript, else its title and description.",

  matchesUrl: (url): boolean => videoIdOf(url) !== null,
  // A shortened link shows where it leads only once it is fetched.
  matchesPage: (page): boolean => videoIdOf(new URL(page.url)) !== null,

  async read({ url: address, web, page }): Promise<Content> {
    const videoId = videoIdOf(new URL(address)) ?? videoIdOf(new URL((await page()).url));
    if (!videoId) throw new Error("That address is not a YouTube video.");

    const url = watchUrl(videoId);
    const { title, description, tracks } = await fetchVideo(web, videoId);

    for (const track of tracks?.slice(0, TRACKS_TRIED) ?? []) {
      const text = await fetchTranscript(web, track);

      if (text)
        return { title, text, url, remark: track.kind === "asr" ? "automatic transcript" : "transcript" };
    }

    const kept = description ? "title and description only" : "title only";
    const reason = tracks?.length === 0 ? "the video has no captions" : "YouTube withheld the transcript";

    return { title, text: description || title, url, remark: `${kept}: ${reason}` };
  },
});
