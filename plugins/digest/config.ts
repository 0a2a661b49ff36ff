import { translatable, z } from "../../src/plugin-api.ts";

export const digestConfig = z.object({
  prompt: z
    .string()
    .trim()
    .max(2000)
    .optional()
    .meta({
      title: translatable("Tone"),
      description: translatable("How the model should word it, and in what language."),
      examples: [translatable("professional"), translatable("warm and brief")],
    }),

  lookbackDays: z
    .number()
    .int()
    .min(1)
    .max(365)
    .optional()
    .meta({
      title: translatable("Days to look back"),
      description: translatable("Unset, it covers all since the last digest."),
      examples: [1, 3, 7],
    }),

  categories: z
    .array(z.string().trim().min(1).max(64))
    .max(20)
    .optional()
    .meta({
      title: translatable("Categories"),
      description: translatable("Only notes with one of these tags, such as business, music."),
    }),
});

export type DigestConfig = z.infer<typeof digestConfig>;
