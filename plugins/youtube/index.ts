import { type Content, defineSource, phrase, translatable, WebError } from "../../src/plugin-api.ts";
import { videoIdOf, watchUrl } from "./address.ts";
import { fetchTranscript } from "./transcript.ts";
import { fetchVideo } from "./video.ts";

const TRACKS_TRIED = 2;

export const youtube = defineSource({
  type: "youtube",
  title: translatable("YouTube"),
  description: translatable("A video's transcript, else its title and description."),

  matchesUrl: (url): boolean => videoIdOf(url) !== null,
  // A shortened link shows where it leads only once it is fetched.
  matchesPage: (page): boolean => videoIdOf(new URL(page.url)) !== null,

  async read({ url: address, web, page }): Promise<Content> {
    const videoId = videoIdOf(new URL(address)) ?? videoIdOf(new URL((await page()).url));
    if (!videoId) throw new WebError(phrase("That address is not a YouTube video."));

    const url = watchUrl(videoId);
    const { title, description, tracks } = await fetchVideo(web, videoId);

    for (const track of tracks?.slice(0, TRACKS_TRIED) ?? []) {
      const text = await fetchTranscript(web, track);
      const remark = track.kind === "asr" ? translatable("automatic transcript") : translatable("transcript");

      if (text) return { title, text, url, remark };
    }

    return { title, text: description || title, url, remark: whyNoTranscript(description, tracks?.length) };
  },
});

function whyNoTranscript(description: string, trackCount: number | undefined): string {
  if (trackCount === 0)
    return description
      ? translatable("title and description only: the video has no captions")
      : translatable("title only: the video has no captions");

  return description
    ? translatable("title and description only: YouTube withheld the transcript")
    : translatable("title only: YouTube withheld the transcript");
}
