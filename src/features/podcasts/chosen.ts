import type { Schedule } from "../../db/tables.ts";
import { settingsOf } from "../../engine/plugins/settings.ts";
import type { Scope } from "../../engine/scope.ts";

/** By its own setting, or by the chat's default for its job. */
export function makesEpisodes(scope: Scope, { jobType, config }: Schedule): boolean {
  return (config.podcast ?? settingsOf(scope, jobType).config.podcast) === true;
}
