import { phrase } from "../../base/text/t.ts";
import { ModelError, NotOffered } from "../model/model.ts";
import { isLanguageCode, speakWithEspeak } from "./espeak.ts";
import { isInstalled } from "./program.ts";
import type { Speaker, SpeechServer } from "./services.ts";

export const NO_VOICE = phrase(
  "Speech needs a voice: set OPENAI_SPEECH_API_KEY or OPENAI_SPEECH_BASE_URL, or install espeak-ng on the bot's machine (apt install espeak-ng, or brew install espeak-ng).",
);

export interface SpeakerParts {
  server: SpeechServer | undefined;
  /** The server was set up for chat, and nobody has said that it speaks. */
  isGuess: boolean;
  defaultVoice: string | undefined;
}

export interface SwitchingSpeaker extends Speaker {
  hasServer(): boolean;
}

/** The server's voice, or espeak-ng's when there is no server that speaks. */
export function createSpeaker(parts: SpeakerParts): SwitchingSpeaker {
  let { server, isGuess } = parts;

  return {
    hasServer: () => server !== undefined,

    async speak(text, voice, signal, checkCap) {
      const wanted = [voice, parts.defaultVoice].flatMap((name) => name?.trim() || []);

      try {
        if (server) {
          await refuseAtCap(server, signal, checkCap);
          const audio = await server.speak(
            text,
            wanted.find((name) => !isLanguageCode(name)),
            signal,
          );
          isGuess = false;

          return { audio, isMetered: true };
        }
      } catch (error) {
        if (!(isGuess && error instanceof NotOffered)) throw error;
        server = undefined;
      }

      if (!isInstalled("espeak-ng")) throw new ModelError(NO_VOICE);

      return { audio: await speakWithEspeak(text, wanted.find(isLanguageCode), signal), isMetered: false };
    },
  };

  /** At the token cap, an empty and free request finds out whether the server speaks at all. If not, espeak-ng takes over. */
  async function refuseAtCap(asked: SpeechServer, signal: AbortSignal, checkCap?: () => void): Promise<void> {
    try {
      checkCap?.();
    } catch (refusal) {
      const answer = isGuess && (await asked.speak("", undefined, signal).catch((error: unknown) => error));

      throw answer instanceof NotOffered ? answer : refusal;
    }
  }
}
