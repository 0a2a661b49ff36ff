import { defineJobType, type JobResult, messageOf } from "../../src/plugin-api.ts";
import { digestConfig } from "./config.ts";
import { gather } from "./gather.ts";
import { layOut } from "./layout.ts";
import { summarise } from "./summary.ts";

export const digest = defineJobType({
  type: "digest",
  title: "Digest",
  description: "Sums up recent notes, memories, coming reminders and unread links.",
  words: ["digest", "summary", "recap", "sum up", "summarise", "summarize"],
  config: digestConfig,
  wordingKeys: ["prompt"],

  async run(context): Promise<JobResult> {
    const material = gather(context);
    const errors: string[] = [];

    const summary = await summarise(context, material).catch((error: unknown) => {
      errors.push(`Sent in its plain form. ${messageOf(error)}`);
      return undefined;
    });

    return {
      message: layOut(context, material, summary),
      canListen: true,
      errors,
      counts: {
        notes: material.noteTotal,
        memories: material.memories.length,
        reminders: material.reminders.length,
        unread: material.unread.length,
      },
    };
  },
});
