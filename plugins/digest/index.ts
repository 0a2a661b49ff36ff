import {
  defineJobType,
  type JobResult,
  phrase,
  translatable,
  type Wording,
  wordingOf,
} from "../../src/plugin-api.ts";
import { digestConfig } from "./config.ts";
import { gather } from "./gather.ts";
import { layOut } from "./layout.ts";
import { summarise } from "./summary.ts";

export const digest = defineJobType({
  type: "digest",
  title: translatable("Digest"),
  description: translatable("Sums up recent notes, memories, coming reminders and unread links."),
  words: ["digest", "summary", "recap", "sum up", "summarise", "summarize"],
  config: digestConfig,
  wordingKeys: ["prompt"],

  async run(context): Promise<JobResult> {
    const material = gather(context);
    const errors: Wording[] = [];

    const summary = await summarise(context, material).catch((error: unknown) => {
      errors.push(phrase("Sent in its plain form. {error}", { error: wordingOf(error) }));
      return undefined;
    });

    return {
      message: layOut(context, material, summary),
      canListen: true,
      errors,
      counts: {
        [translatable("notes")]: material.noteTotal,
        [translatable("memories")]: material.memories.length,
        [translatable("reminders")]: material.reminders.length,
        [translatable("unread")]: material.unread.length,
      },
    };
  },
});
