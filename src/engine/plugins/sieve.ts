import { z } from "zod";
import { translatable } from "../../base/text/t.ts";
import { advanced, podcastSchema } from "../../db/shapes/podcast.ts";

export const wordList = z.array(z.string().trim().min(1).max(64)).max(50);

/** The settings that every discovery shares. */
export const sieveSchema = z.object({
  maxItemsPerRun: z
    .number()
    .int()
    .min(1)
    .max(50)
    .default(5)
    .meta({
      title: translatable("Stories each run"),
      description: translatable("At most this many new ones."),
      examples: [3, 5, 10],
    }),
  include: wordList.optional().meta({
    title: translatable("Only with"),
    description: translatable("Only stories that mention one of these words."),
  }),
  exclude: wordList.optional().meta({
    title: translatable("Never with"),
    description: translatable("No stories that mention one of these words."),
  }),
  interest: z
    .string()
    .trim()
    .max(500)
    .optional()
    .meta({
      title: translatable("Interest"),
      description: translatable("What you care about, in plain words. The model judges each story by it."),
    }),
  onlyNew: z
    .boolean()
    .default(true)
    .meta(advanced(translatable("Only new"), translatable("Leave out stories that you have seen."))),
  source: z
    .string()
    .trim()
    .optional()
    .meta(
      advanced(
        translatable("Source"),
        translatable("Read every page with this source from /plugins, instead of the one that fits."),
      ),
    ),
  titlePrefix: z
    .string()
    .trim()
    .max(40)
    .optional()
    .meta(advanced(translatable("Title prefix"), translatable("Put before each title."))),
  tags: wordList.optional().meta(advanced(translatable("Tags"), translatable("Added to each note."))),
  ...podcastSchema.shape,
});

export type Sieve = z.infer<typeof sieveSchema>;
