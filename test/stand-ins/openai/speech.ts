const VOICES = "alloy ash ballad cedar coral echo fable marin nova onyx sage shimmer verse".split(" ");
const FORMATS = ["mp3", "opus", "aac", "flac", "wav", "pcm"];
const MODELS = ["tts-1", "tts-1-hd", "gpt-4o-mini-tts"];
const RATE = 8000;

export function checkSpeech({ model, input, voice, response_format = "mp3", speed = 1 }) {
  if (!MODELS.includes(model))
    return { status: 404, code: "model_not_found", message: `The model ${model} does not exist.` };
  if (typeof input !== "string" || !input.trim()) return { param: "input", message: "The input is empty." };
  if ([...input].length > 4096) return { param: "input", message: "The input is over 4096 characters." };
  if (model === "gpt-4o-mini-tts" && tokensIn(input) > 2000)
    return { param: "input", message: "The input is over 2000 tokens." };
  if (!VOICES.includes(voice))
    return { param: "voice", message: `The voice must be one of ${VOICES.join(", ")}.` };
  if (!FORMATS.includes(response_format)) return { param: "response_format", message: "Unknown format." };
  if (!(speed >= 0.25 && speed <= 4)) return { param: "speed", message: "The speed must be from 0.25 to 4." };

  return null;
}

// Harsh on other scripts: a token for each of their bytes.
function tokensIn(text) {
  const ascii = text.replace(/\P{ASCII}/gu, "").length;

  return ascii / 4 + Buffer.byteLength(text) - ascii;
}

/** How long the stand-in takes to say a text. */
export const spokenMs = (text) => Math.max(200, text.length * 10);

/** In hertz. */
export const pitchOf = (text) =>
  200 + [...text].reduce((sum, one) => (sum * 31 + one.codePointAt(0)) % 1801, 0);

/** A WAV tone, whatever format was asked for, as encoding would slow every test. */
export function toneFor(text) {
  const samples = (spokenMs(text) * RATE) / 1000;
  const step = (2 * Math.PI * pitchOf(text)) / RATE;
  const wav = Buffer.alloc(44 + samples * 2);

  wav.write("RIFF....WAVEfmt ");
  wav.writeUInt32LE(wav.length - 8, 4);
  // The header's size, plain mono samples, the two rates, and two bytes of 16 bits.
  for (const [index, value] of [16, 0x10001, RATE, RATE * 2, 0x100002].entries())
    wav.writeUInt32LE(value, 16 + index * 4);
  wav.write("data", 36);
  wav.writeUInt32LE(samples * 2, 40);

  for (let at = 0; at < samples; at++) wav.writeInt16LE(Math.round(9000 * Math.sin(at * step)), 44 + at * 2);

  return wav;
}
