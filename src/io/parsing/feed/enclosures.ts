import { isLabelledMedia } from "../../net/media.ts";

export interface Enclosure {
  url: string | null;
  type: string | undefined;
}

/** Audio comes before video, as it has the same words in a smaller file. */
export function recordingAmong(enclosures: Enclosure[]): string | null {
  const recordings = enclosures.filter(({ url, type }) => url !== null && isLabelledMedia(url, type));

  return (recordings.find(({ type = "" }) => /audio/i.test(type)) ?? recordings[0])?.url ?? null;
}
