import type { Config } from "../../src/engine/plugins/config.ts";
import type { Timing } from "../../src/time/timing.ts";
import type { ZoneMatch } from "../../src/time/zones/search.ts";
import type { CadencePage } from "../cadence.ts";

export type Page =
  | { name: "type" | "zone" | "name" | "preview" }
  | { name: "field"; key: string }
  | CadencePage
  | { name: "whichZone"; zones: ZoneMatch[] };

/** Only what the user has answered, so that saving an edit changes nothing else. */
export interface Draft {
  id?: number | undefined;
  name?: string | undefined;
  jobType?: string | undefined;
  config: Config;
  reset: string[];
  timing?: Timing | undefined;
  timezone?: string | null | undefined;
}

export interface Form {
  draft: Draft;
  page: Page;
  /** The pages still to go through before the preview. */
  ahead: Page[];
  /** The pages gone through, for Back. */
  behind: Page[];
  /** A new schedule was asked for, but a chat has only one of its kind, so the form edits that one. */
  isOnlyOne?: boolean;
}

export function editing(id: number): Form {
  return { draft: { id, config: {}, reset: [] }, page: { name: "preview" }, ahead: [], behind: [] };
}
