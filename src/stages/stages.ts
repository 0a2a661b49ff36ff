import { z } from "zod";
import type { Model } from "../assistant/model.ts";
import type { Transcriber } from "../audio/services.ts";
import type { SwitchingSpeaker } from "../audio/speaker.ts";
import type { Content, Source } from "../extensions/source.ts";
import { createWeb } from "../net/open.ts";
import type { HttpClient } from "../net/web.ts";
import { readAddress } from "../reading/sources.ts";

export interface Target {
  url: string;
  pinned: string | null;
  disabled: string[];
}

/** The slow work. None of it touches the database or the data folder, so it can be done on another machine. */
export interface Stages {
  read(target: Target, signal: AbortSignal): Promise<Content>;
  model: Model | undefined;
  speaker: SwitchingSpeaker;
  transcriber: Transcriber | undefined;
}

export const contentSchema = z.object({
  title: z.string().nullable().catch(null),
  text: z.string(),
  url: z.string().optional(),
  remark: z.string().max(200).optional(),
  mediaUrl: z.string().optional(),
});

export function localReader(http: HttpClient, sources: Source[]): Stages["read"] {
  return async (target, signal) =>
    contentSchema.parse(await readAddress(createWeb(http, signal), sources, target));
}
