const FORMATS = ["flac", "m4a", "mp3", "mp4", "mpeg", "mpga", "ogg", "wav", "webm"];
const SIZE_LIMIT = 25 * 1024 * 1024;
const WITHDRAWN = ["whisper-1", "gpt-4o-transcribe", "gpt-4o-mini-transcribe"];

/** Why OpenAI would refuse this upload, or null. */
export function checkTranscription({ name, size, model }) {
  if (!model) return { param: "model", message: "you must provide a model parameter" };
  if (WITHDRAWN.includes(model))
    return { status: 404, param: "model", message: `The model \`${model}\` does not exist.` };
  if (!size) return { param: "file", message: "The audio file is missing or empty." };
  if (size > SIZE_LIMIT)
    return { status: 413, message: `Maximum content size limit (${SIZE_LIMIT}) exceeded` };

  if (!FORMATS.includes(name.split(".").at(-1).toLowerCase())) {
    return { param: "file", message: `Invalid file format. Supported formats: ${FORMATS.join(", ")}` };
  }

  return null;
}
