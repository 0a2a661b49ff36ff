import { z } from "zod";
import { LIMITS } from "../../base/limits.ts";
import { translatable } from "../../base/text/t.ts";

/** Describes a setting that a form leaves to its last screen. */
export function advanced(title: string, description: string): z.GlobalMeta {
  return { title, description, advanced: true };
}

/** The settings with which any discovery makes episodes. */
export const podcastSchema = z.object({
  podcast: z
    .boolean()
    .default(false)
    .meta(advanced(translatable("Podcast"), translatable("Also speak the stories as an episode."))),
  episodes: z
    .enum(["per_run", "per_item"])
    .default("per_run")
    .meta({
      ...advanced(translatable("Episodes"), translatable("One with chapters, or one for each story.")),
      labels: { per_run: translatable("per run"), per_item: translatable("per item") },
    }),
  album: z
    .string()
    .trim()
    .min(1)
    .max(LIMITS.nameLength)
    .optional()
    .meta(advanced(translatable("Album"), translatable("The schedule's name unless set."))),
  published: z
    .boolean()
    .default(true)
    .meta(advanced(translatable("Published"), translatable("In the album's private feed."))),
  voice: z
    .string()
    .trim()
    .regex(
      /^[\w][\w+:.-]{0,59}$/,
      translatable("use a voice's name, such as nova, or a language code, such as de"),
    )
    .optional()
    .meta(advanced(translatable("Voice"), translatable("Such as nova, or de for espeak-ng."))),
  lengthMinutes: z
    .number()
    .int()
    .min(1)
    .max(120)
    .optional()
    .meta(advanced(translatable("Length in minutes"), translatable("Of an episode, at most."))),
});
