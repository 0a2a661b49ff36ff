import { defineJobType, type JobResult, phrase, translatable, z } from "../../src/plugin-api.ts";

export const briefing = defineJobType({
  type: "briefing",
  title: translatable("Briefing"),
  description: translatable("Today's agenda, and what is overdue, at risk, waiting or about to renew."),
  words: ["briefing", "brief me"],
  config: z.object({}),

  run(context): JobResult {
    const message = context.briefing();

    return message ? { message, isBriefing: true } : { reason: phrase("There is nothing on today.") };
  },
});
