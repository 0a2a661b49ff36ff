import type { Schedule } from "../db/tables.ts";
import { settingsOf } from "../extensions/settings.ts";
import type { Scope } from "../workspaces/scope.ts";

/** By its own setting, or by the chat's default for its job. */
export function makesEpisodes(scope: Scope, { jobType, config }: Schedule): boolean {
  return (config.podcast ?? settingsOf(scope, jobType).config.podcast) === true;
}
