import type { Config } from "../../src/schedules/config.ts";
import type { Choice } from "../../src/time/reading.ts";
import type { Timing } from "../../src/time/timing.ts";

export type Page =
  | { name: "type" | "cadence" | "zone" | "name" | "preview" }
  | { name: "field"; key: string }
  | { name: "whichTime"; question: string; choices: Choice[] }
  | { name: "whichZone"; zones: { zone: string; label: string }[] };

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
  /** The update that drew the page. Its buttons carry this, so those of an earlier page do nothing. */
  drawnBy: number;
  drawnAt: number;
  topicId: number | null;
}
