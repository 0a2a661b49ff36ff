import { wordingOf } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import { MINUTE } from "../../time/units.ts";
import { ModelError } from "../model/model.ts";
import { runProgram } from "./program.ts";

/** Such as de or pt-BR. OpenAI's voice "ash" only looks like one. */
export function isLanguageCode(voice: string): boolean {
  return /^(?!ash$)[a-z]{2,3}([-_]([a-z]{2}|\d{3}))?$/i.test(voice);
}

export async function speakWithEspeak(
  text: string,
  language: string | undefined,
  signal: AbortSignal,
): Promise<Uint8Array> {
  const voice =
    language?.toLowerCase().replace("_", "-") ??
    (await import("../../base/text/language-of.ts")).languageOf(text);

  // espeak-ng takes control characters for commands, and [[ for the start of phonemes.
  const plain = text.replace(/(?!\n)\p{Cc}/gu, " ").replace(/\[(?=\[)/g, "[ ");

  try {
    return await runProgram("espeak-ng", ["--stdin", "--stdout", "-b", "1", "-v", voice], {
      signal,
      timeoutMs: 2 * MINUTE,
      failure: phrase(
        "espeak-ng could not speak with the voice “{voice}”; choose a language code such as en or de.",
        { voice },
      ),
      input: [`${plain}\n`],
    });
  } catch (error) {
    throw new ModelError(wordingOf(error), { cause: error });
  }
}
