import Sqlite from "better-sqlite3";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { z } from "zod";
import type { ToolCall, ToolSpec } from "../../src/assistant/model.ts";
import { toolSpecs } from "../../src/assistant/toolbox.ts";
import { noteTool } from "../../src/assistant/tools/note.ts";
import type { Clock } from "../../src/clock/clock.ts";
import { messageOf } from "../../src/errors.ts";
import { loadModel } from "../app.ts";
import { commandCore } from "../database.ts";
import type { Settings } from "../settings.ts";
import { type Finding, failure, ok, skipped } from "./finding.ts";

const saving = z.object({ action: z.enum(["save", "remember"]), text: z.string().min(1) });

/** One real request with the bot's own tools. The call that comes back is read and never run. */
export async function checkModel(settings: Settings, clock: Clock): Promise<Finding> {
  const model = await loadModel(settings);
  if (!model)
    return skipped("None is set, and reminders need none. OPENAI_API_KEY or OPENAI_BASE_URL adds one.");

  try {
    const { calls } = await model.complete(
      [
        {
          role: "system",
          content: "You keep the user's reminders, schedules and notes. Act through the tools.",
        },
        { role: "user", content: "Save a note that says: buy compost" },
      ],
      { tools: realTools(settings, clock) },
    );

    if (calls.some(savesNote)) return ok(`${model.name} called the right tool.`);

    return failure(
      calls.length === 0
        ? `${model.name} answered without calling a tool. Set OPENAI_MODEL to one that can, or turn tools on in its server (llama.cpp: --jinja; vLLM: --enable-auto-tool-choice).`
        : `${model.name} called a tool wrongly. Set OPENAI_MODEL to a stronger one.`,
    );
  } catch (error) {
    return failure(
      `${messageOf(error)} The settings are OPENAI_MODEL (${model.name}), OPENAI_API_KEY and OPENAI_BASE_URL.`,
    );
  }
}

function realTools(settings: Settings, clock: Clock): ToolSpec[] {
  const scratch = new Sqlite(":memory:");

  try {
    return toolSpecs(commandCore(drizzle(scratch), settings, clock));
  } finally {
    scratch.close();
  }
}

function savesNote({ function: call }: ToolCall): boolean {
  try {
    return call.name === noteTool.name && saving.safeParse(JSON.parse(call.arguments)).success;
  } catch {
    return false;
  }
}
