const EXTENSION = /\.(mp3|m4[abv]|aac|og[agv]|opus|flac|wav|aiff?|wma|mp4|mov|web[am]|mkv|avi|wmv|mpe?g)$/i;
const MEDIA_TYPE = /^\s*(audio\/|video\/|application\/(ogg|mp4)\b)/i;
const PLAYLIST_TYPE = /mpegurl|scpls|dash|xspf/i;
const VAGUE_TYPE = /^\s*($|\w+\/(octet-stream|(x-|force-)?download|binary)\b)/i;

export const SIGNATURE_BYTES = 12;

// Matched against a file's first bytes in hexadecimal.
const SIGNATURES = [
  /^4944330[234]00/, // MP3 with an ID3 tag
  /^ff(e[23]|f[23ab])/, // A bare MP3 frame, which the mark of UTF-16 (fffe) is not
  /^fff[0189]/, // AAC
  /^4f67675300/, // Ogg
  /^664c6143[08]0/, // FLAC
  /^52494646.{8}(57415645|41564920)/, // WAV and AVI
  /^1a45dfa3/, // WebM and Matroska
  /^00.{6}66747970(?!617669|686569|6d696631|637278)/, // MP4 and MOV, but not AVIF, HEIF or raw photos
];

export function hasMediaExtension(address: string): boolean {
  return EXTENSION.test(URL.parse(address)?.pathname ?? "");
}

/** The type decides, and the extension only where the type says nothing: a wiki's page may end in ".ogg". */
export function isLabelledMedia(address: string, type = ""): boolean {
  if (VAGUE_TYPE.test(type)) return hasMediaExtension(address);

  return MEDIA_TYPE.test(type) && !PLAYLIST_TYPE.test(type);
}

export function startsAsMedia(bytes: Uint8Array): boolean {
  const start = Buffer.from(bytes.subarray(0, SIGNATURE_BYTES)).toString("hex");

  return bytes.length >= SIGNATURE_BYTES && SIGNATURES.some((signature) => signature.test(start));
}

export interface Enclosure {
  url: string | null;
  type: string | undefined;
}

/** Audio comes before video, as it has the same words in a smaller file. */
export function recordingAmong(enclosures: Enclosure[]): string | null {
  const recordings = enclosures.filter(({ url, type }) => url !== null && isLabelledMedia(url, type));

  return (recordings.find(({ type = "" }) => /audio/i.test(type)) ?? recordings[0])?.url ?? null;
}
