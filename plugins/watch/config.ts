import { looksLikeCalendar, translatable, z } from "../../src/plugin-api.ts";

const IS_A_CALENDAR = translatable(
  "That is a calendar, which I do not watch as a page. Follow it with /subscribe.",
);

const words = z.string().trim().min(1).max(200).optional();

export const watchConfig = z
  .object({
    url: z
      .url({ protocol: /^https?$/ })
      .max(2000)
      .meta({
        title: translatable("Address"),
        description: translatable("The page to watch. With no condition, you hear of any change."),
      }),
    selector: words.meta({
      title: translatable("Part"),
      description: translatable("A CSS selector or JSON path. Unset, the main text or price."),
      advanced: true,
    }),
    below: z
      .number()
      .optional()
      .meta({ title: translatable("Drops below"), advanced: true }),
    above: z
      .number()
      .optional()
      .meta({ title: translatable("Rises above"), advanced: true }),
    dropsBy: z
      .number()
      .min(0)
      .max(99)
      .optional()
      .meta({ title: translatable("Price drop (%)"), labels: { 0: translatable("any") }, advanced: true }),
    stock: z
      .enum(["in", "out"])
      .optional()
      .meta({
        title: translatable("Waits until"),
        labels: { in: translatable("back in stock"), out: translatable("sold out") },
        advanced: true,
      }),
    contains: words.meta({ title: translatable("Says"), advanced: true }),
    lacks: words.meta({ title: translatable("No longer says"), advanced: true }),
  })
  .refine(
    ({ below, above, dropsBy, stock, contains, lacks }) =>
      [below, above, dropsBy, stock, contains, lacks].filter((value) => value !== undefined).length < 2,
    translatable(
      "A watch has one condition. Keep only one of below, above, dropsBy, stock, contains and lacks.",
    ),
  )
  .refine(({ url }) => !looksLikeCalendar(url ?? ""), IS_A_CALENDAR);

export type WatchConfig = z.infer<typeof watchConfig>;
