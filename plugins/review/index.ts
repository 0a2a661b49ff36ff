import { defineJobType, translatable, z } from "../../src/plugin-api.ts";

export const review = defineJobType({
  type: "review",
  title: translatable("Weekly review"),
  description: translatable("Lists what got done and what slipped."),
  words: ["plain review"],
  config: z.object({}),

  run: (context) => ({ message: context.review(), canListen: true }),
});
