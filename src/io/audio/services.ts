import type { Wording } from "../../base/text/t.ts";

/** Rejects with a `ModelError`. */
export interface Speaker {
  /**
   * `text` is within the limits that `splitSpeech` keeps. `isMetered` is false when it cost nothing.
   * `checkCap` is called before speech that would cost something, and throws to refuse it.
   */
  speak(
    text: string,
    voice: string | null,
    signal: AbortSignal,
    checkCap?: () => void,
  ): Promise<{ audio: Uint8Array; isMetered: boolean }>;
}

/** Rejects with a `ModelError`. */
export interface SpeechServer {
  speak(text: string, voice: string | undefined, signal: AbortSignal): Promise<Uint8Array>;
}

/** Rejects with a `ModelError`. */
export interface Transcriber {
  transcribe(audio: Uint8Array, fileName: string, signal?: AbortSignal): Promise<string>;
}

/** What the core knows of sound on this machine. */
export interface AudioSetup {
  /** Holds a folder for each workspace, and in that one for each episode or recording. */
  folder: string;
  capBytes: number;
  /** The most that Telegram takes in one upload. */
  uploadBytes: number;
  /** The allowance that sound shares with the chat model. It holds with no chat model too. */
  dailyTokenCap: number;
  /** What to install or set, in a sentence for the chat. Null when it can be done. */
  whyNoSpeech(): Wording | null;
  whyNoTranscription(): Wording | null;
}
