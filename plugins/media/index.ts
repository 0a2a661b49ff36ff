import { type Content, defineSource, phrase, translatable, WebError } from "../../src/plugin-api.ts";
import { titleOf } from "./title.ts";

export const media = defineSource({
  type: "media",
  title: translatable("Audio and video"),
  description: translatable("The transcript of an audio or video file, or of a podcast's episode."),

  // An address that ends in ".mp3" may be a page about the file, so the answer decides.
  matchesPage: (page): boolean => page.isRecording === true,

  async read({ url, page }): Promise<Content> {
    const fetched = await page();
    if (!fetched.isRecording) throw new WebError(phrase("That address is not an audio or video file."));

    // Where the redirects ended is often signed, and would have expired by a retry.
    return { title: titleOf(url, fetched), text: "", mediaUrl: url };
  },
});
