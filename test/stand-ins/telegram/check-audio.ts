import { badRequest } from "./refusal.ts";

// The stricter reading of "50 MB".
const UPLOAD_LIMIT = 50_000_000;

/** Telegram shows another format as a plain file. Refusing it makes that visible. */
export function checkAudio({ audio, duration = 0, title = "", performer = "" }, uploads) {
  if (!Number.isInteger(duration) || duration < 0) throw badRequest("duration must be whole seconds");
  if (![title, performer].every((text) => String(text).isWellFormed()))
    throw badRequest("strings must be encoded in UTF-8");
  if (!audio.startsWith("attach://")) return;

  const { bytes } = uploads[audio.slice("attach://".length)];
  if (bytes.length > UPLOAD_LIMIT) throw badRequest("file is too big");
  if (!isMp3(bytes) && bytes.toString("latin1", 4, 8) !== "ftyp")
    throw badRequest("the audio must be MP3 or M4A");
}

/** A Layer III frame comes first, or right after the ID3 tag, whose size has seven bits a byte. */
function isMp3(bytes) {
  const hasTag = bytes.toString("latin1", 0, 3) === "ID3";
  const start = hasTag ? 10 + bytes.subarray(6, 10).reduce((size, byte) => size * 128 + byte, 0) : 0;

  return bytes[start] === 0xff && (bytes[start + 1] & 0xe6) === 0xe2;
}
