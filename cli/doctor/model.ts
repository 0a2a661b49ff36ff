import Sqlite from "better-sqlite3";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { z } from "zod";
import type { Clock } from "../../src/base/clock.ts";
import { messageOf } from "../../src/base/errors.ts";
import { oneLine } from "../../src/base/text/words.ts";
import { toolSpecs } from "../../src/chat/assistant/toolbox.ts";
import { noteTool } from "../../src/chat/assistant/tools/note.ts";
import type { ToolCall, ToolSpec } from "../../src/io/model/model.ts";
import { writerMessages } from "../../src/io/model/writer.ts";
import { commandCore } from "../database.ts";
import { loadModel } from "../model.ts";
import type { Settings } from "../settings.ts";
import { asSentence, type Finding, failure, ok, skipped } from "./finding.ts";

const REQUEST = writerMessages(
  "You keep the user's reminders, schedules and notes. Act through the tools.",
  "Save a note that says: buy compost",
);

const saving = z.object({ action: z.enum(["save", "remember"]), text: z.string().min(1) });

/** One real request with the bot's own tools. The model's tool call is checked, but never run. */
export async function checkModel(settings: Settings, clock: Clock): Promise<Finding> {
  const model = await loadModel(settings);
  if (!model)
    return skipped("None is set, and reminders need none. OPENAI_API_KEY or OPENAI_BASE_URL adds one.");

  try {
    const { calls } = await model.complete(REQUEST, { tools: realTools(settings, clock) });

    const mistakes = calls.map(mistakeIn);
    if (mistakes.includes(null)) return ok(`${model.name} called the right tool.`);

    return failure(
      calls.length === 0
        ? `${model.name} answered without calling a tool. Set OPENAI_MODEL to one that can, or turn tools on in its server (llama.cpp: --jinja; vLLM: --enable-auto-tool-choice).`
        : `Asked to save a note, ${model.name} ${mistakes[0]}. Set OPENAI_MODEL to a stronger one.`,
    );
  } catch (error) {
    return failure(withFix(asSentence(messageOf(error)), model.name));
  }
}

function withFix(problem: string, name: string): string {
  if (/check OPENAI_/.test(problem)) return problem;
  if (/took too long/.test(problem))
    return `${problem} Raise MODEL_TIMEOUT_SECONDS, or set a faster OPENAI_MODEL.`;
  if (/out of credit/.test(problem)) return `${problem} Add credit, or set another OPENAI_API_KEY.`;
  if (/is busy|failed: 5\d\d/.test(problem)) return `${problem} Try again in a few minutes.`;

  return `${problem} Set OPENAI_MODEL (now ${name}) to a chat model that the server offers, or correct OPENAI_BASE_URL.`;
}

function realTools(settings: Settings, clock: Clock): ToolSpec[] {
  const scratch = new Sqlite(":memory:");

  try {
    return toolSpecs(commandCore(drizzle(scratch), settings, clock));
  } finally {
    scratch.close();
  }
}

/** Null for a call that saves the note. */
function mistakeIn({ function: call }: ToolCall): string | null {
  if (call.name !== noteTool.name) return `called ${oneLine(call.name, 60)} instead of ${noteTool.name}`;

  try {
    const [issue] = saving.safeParse(JSON.parse(call.arguments)).error?.issues ?? [];
    if (!issue) return null;

    return `called ${call.name} without the right ${issue.path.join() || "arguments"}: ${oneLine(call.arguments, 100)}`;
  } catch {
    return `called ${call.name} with arguments that are not JSON`;
  }
}
