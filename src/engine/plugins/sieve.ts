import { z } from "zod";
import { podcastSchema } from "../../db/shapes/podcast.ts";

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
      title: "Stories each run",
      description: "At most this many new ones.",
      examples: [3, 5, 10],
    }),
  include: wordList
    .optional()
    .meta({ title: "Only with", description: "Only stories that mention one of these words." }),
  exclude: wordList
    .optional()
    .meta({ title: "Never with", description: "No stories that mention one of these words." }),
  interest: z.string().trim().max(500).optional().meta({
    title: "Interest",
    description: "What you care about, in plain words. The model judges each story by it.",
  }),
  onlyNew: z
    .boolean()
    .default(true)
    .meta({ title: "Only new", description: "Leave out stories that you have seen.", advanced: true }),
  source: z.string().trim().optional().meta({
    title: "Source",
    description: "Read every page with this source from /plugins, instead of the one that fits.",
    advanced: true,
  }),
  titlePrefix: z
    .string()
    .trim()
    .max(40)
    .optional()
    .meta({ title: "Title prefix", description: "Put before each title.", advanced: true }),
  tags: wordList.optional().meta({ title: "Tags", description: "Added to each note.", advanced: true }),
  ...podcastSchema.shape,
});

export type Sieve = z.infer<typeof sieveSchema>;
