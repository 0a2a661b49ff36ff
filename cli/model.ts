import type { Model } from "../src/io/model/model.ts";
import { redactorFor, type Settings } from "./settings.ts";

export async function loadModel(settings: Settings): Promise<Model | undefined> {
  if (!settings.model) return undefined;

  const { createOpenAiModel } = await import("../src/io/model/openai.ts");
  return createOpenAiModel(settings.model, redactorFor(settings));
}
