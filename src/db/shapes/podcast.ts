import { z } from "zod";
import { LIMITS } from "../../base/limits.ts";
import { translatable } from "../../base/text/t.ts";

/** The settings with which any discovery makes episodes. */
export const podcastSchema = z.object({
  podcast: z
    .boolean()
    .default(false)
    .meta({
      title: translatable("Podcast"),
      description: translatable("Also speak the stories as an episode."),
      advanced: true,
    }),
  episodes: z
    .enum(["per_run", "per_item"])
    .default("per_run")
    .meta({
      title: translatable("Episodes"),
      labels: { per_run: translatable("per run"), per_item: translatable("per item") },
      description: translatable("One with chapters, or one for each story."),
      advanced: true,
    }),
  album: z
    .string()
    .trim()
    .min(1)
    .max(LIMITS.nameLength)
    .optional()
    .meta({
      title: translatable("Album"),
      description: translatable("The schedule's name unless set."),
      advanced: true,
    }),
  published: z
    .boolean()
    .default(true)
    .meta({
      title: translatable("Published"),
      description: translatable("In the album's private feed."),
      advanced: true,
    }),
  voice: z
    .string()
    .trim()
    .regex(
      /^[\w][\w+:.-]{0,59}$/,
      translatable("use a voice's name, such as nova, or a language code, such as de"),
    )
    .optional()
    .meta({
      title: translatable("Voice"),
      description: translatable("Such as nova, or de for espeak-ng."),
      advanced: true,
    }),
  lengthMinutes: z
    .number()
    .int()
    .min(1)
    .max(120)
    .optional()
    .meta({
      title: translatable("Length in minutes"),
      description: translatable("Of an episode, at most."),
      advanced: true,
    }),
});
