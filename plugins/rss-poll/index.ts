import { defineJobType, translatable, z } from "../../src/plugin-api.ts";

export const rssPoll = defineJobType({
  type: "rss_poll",
  title: translatable("Feeds"),
  description: translatable("Checks all subscribed feeds, and sends what is new in one message."),
  words: ["poll feeds", "poll my feeds", "check feeds", "check my feeds", "refresh my feeds"],
  config: z.object({}),
  background: true,

  run: async ({ pollFeeds }) => ({ haul: await pollFeeds() }),
});
