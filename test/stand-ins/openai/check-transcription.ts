const FORMATS = ["flac", "m4a", "mp3", "mp4", "mpeg", "mpga", "ogg", "wav", "webm"];
const SIZE_LIMIT = 25 * 1024 * 1024;

/** Why OpenAI would refuse this upload, or null. */
export function checkTranscription({ name, size, model }, format = "json") {
  if (!model) return { param: "model", message: "you must provide a model parameter" };
  if (!size) return { param: "file", message: "The audio file is missing or empty." };
  if (size > SIZE_LIMIT)
    return { status: 413, message: `Maximum content size limit (${SIZE_LIMIT}) exceeded` };

  if (!FORMATS.includes(name.split(".").at(-1).toLowerCase())) {
    return { param: "file", message: `Invalid file format. Supported formats: ${FORMATS.join(", ")}` };
  }
  if (model.startsWith("gpt-4o") && format !== "json") {
    return {
      param: "response_format",
      message: `response_format '${format}' is not compatible with ${model}`,
    };
  }

  return null;
}
