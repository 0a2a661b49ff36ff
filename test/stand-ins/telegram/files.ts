import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { badRequest } from "./refusal.ts";

const DOWNLOAD_LIMIT = 20 * 1024 * 1024;

export const MEDIA_TYPES = {
  document: { method: "sendDocument", extension: "dat", mime: "application/octet-stream" },
  photo: { method: "sendPhoto", extension: "jpg" },
  video: { method: "sendVideo", extension: "mp4", mime: "video/mp4" },
  audio: { method: "sendAudio", extension: "mp3", mime: "audio/mpeg" },
  voice: { method: "sendVoice", extension: "oga", mime: "audio/ogg" },
  animation: { method: "sendAnimation", extension: "mp4", mime: "video/mp4" },
  sticker: { method: "sendSticker", extension: "webp" },
  video_note: { method: "sendVideoNote", extension: "mp4" },
};

export function createFiles() {
  const byId = new Map();
  const byPath = new Map();
  let localDir;

  return {
    /** As a server run with --local: no limit on downloads, no /file/ route, and paths on its own disk. */
    keepIn(folder) {
      localDir = folder;
    },

    add(type, { bytes, name, duration = 1 }) {
      if (!(type in MEDIA_TYPES)) throw new Error(`Use one of ${Object.keys(MEDIA_TYPES).join(", ")}.`);

      const file = { type, fileId: `${type}-${byId.size + 1}`, name, bytes: Buffer.from(bytes), duration };
      byId.set(file.fileId, file);
      return file;
    },

    withId: (fileId) => byId.get(fileId),
    atPath: (path) => byPath.get(path),

    /** Answers getFile. A path can be downloaded only once it has been asked for. */
    locate(fileId) {
      const file = byId.get(fileId);
      if (!file) throw badRequest("invalid file_id");
      if (!localDir && file.bytes.length > DOWNLOAD_LIMIT)
        throw badRequest("file is too big", { excused: true });

      const ownExtension = file.type === "voice" ? undefined : /\.(\w+)$/.exec(file.name ?? "")?.[1];
      const path = `${file.type}/${fileId}.${ownExtension ?? MEDIA_TYPES[file.type].extension}`;
      if (!localDir) {
        byPath.set(path, file);
        return { ...identify(file), file_path: path };
      }

      mkdirSync(join(localDir, file.type), { recursive: true });
      writeFileSync(join(localDir, path), file.bytes);
      return { ...identify(file), file_path: join(localDir, path) };
    },
  };
}

/** The fields that carry this file in a Message. */
export function mediaFields(file) {
  const { type, duration } = file;
  const size = { width: 512, height: 512 };
  const typed = { ...identify(file), mime_type: MEDIA_TYPES[type].mime };
  const named = { ...typed, file_name: file.name };

  return {
    document: { document: named },
    photo: { photo: [{ ...typed, ...size }] },
    video: { video: { ...named, ...size, duration } },
    audio: { audio: { ...named, duration } },
    voice: { voice: { ...typed, duration } },
    // Telegram sets both, for the sake of old bots.
    animation: { animation: { ...named, ...size, duration }, document: named },
    sticker: { sticker: { ...typed, ...size, type: "regular", is_animated: false, is_video: false } },
    video_note: { video_note: { ...typed, length: 240, duration } },
  }[type];
}

function identify({ fileId, bytes }) {
  return { file_id: fileId, file_unique_id: `unique-${fileId}`, file_size: bytes.length };
}
