import { z } from "zod";
import { folded } from "../../../base/text/words.ts";
import { podcastSchema } from "../../../db/shapes/podcast.ts";
import type { Candidate } from "../discovery.ts";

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

// Scripts written without spaces have no edges to their words.
const LETTER = "(?![\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Hangul}])[\\p{L}\\p{N}]";
const HAS_EDGES = new RegExp(`^${LETTER}`, "u");

/** Whole words, so that "Rust" is not found in "trust". */
function mentions(text: string, word: string): boolean {
  const wanted = folded(word);
  if (!HAS_EDGES.test(wanted)) return text.includes(wanted);

  return new RegExp(
    `(?<!${LETTER})${wanted.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")}s?(?!${LETTER})`,
    "u",
  ).test(text);
}

export function passesWords(
  { title, text = "" }: Candidate,
  { include = [], exclude = [] }: Pick<Sieve, "include" | "exclude">,
): boolean {
  if (include.length + exclude.length === 0) return true;

  const all = folded(`${title} ${text}`);
  return (
    (include.length === 0 || include.some((word) => mentions(all, word))) &&
    !exclude.some((word) => mentions(all, word))
  );
}
