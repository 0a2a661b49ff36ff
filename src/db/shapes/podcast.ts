import { z } from "zod";
import { LIMITS } from "../../base/limits.ts";

/** The settings with which any discovery makes episodes. */
export const podcastSchema = z.object({
  podcast: z
    .boolean()
    .default(false)
    .meta({ title: "Podcast", description: "Also speak the stories as an episode.", advanced: true }),
  episodes: z
    .enum(["per_run", "per_item"])
    .default("per_run")
    .meta({ title: "Episodes", description: "One with chapters, or one for each story.", advanced: true }),
  album: z
    .string()
    .trim()
    .min(1)
    .max(LIMITS.nameLength)
    .optional()
    .meta({ title: "Album", description: "The schedule's name unless set.", advanced: true }),
  published: z
    .boolean()
    .default(true)
    .meta({ title: "Published", description: "In the album's private feed.", advanced: true }),
  voice: z
    .string()
    .trim()
    .regex(/^[\w][\w+:.-]{0,59}$/, "use a voice's name, such as nova, or a language code, such as de")
    .optional()
    .meta({ title: "Voice", description: "Such as nova, or de for espeak-ng.", advanced: true }),
  lengthMinutes: z
    .number()
    .int()
    .min(1)
    .max(120)
    .optional()
    .meta({ title: "Length in minutes", description: "Of an episode, at most.", advanced: true }),
});
