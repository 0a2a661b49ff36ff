import { z } from "zod";
import type { Content, Source } from "../../engine/plugins/source.ts";
import { readAddress } from "../../features/notes/pages/sources.ts";
import type { Transcriber } from "../../io/audio/services.ts";
import type { SwitchingSpeaker } from "../../io/audio/speaker.ts";
import type { Model } from "../../io/model/model.ts";
import { createWeb } from "../../io/net/open.ts";
import type { HttpClient } from "../../io/net/web.ts";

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
