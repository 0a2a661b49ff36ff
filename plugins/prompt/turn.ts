// The rounds with the model, until it gives its verdict.
import {
  type ChatMessage,
  type JobContext,
  jsonIn,
  oneLine,
  phrase,
  siteOf,
  type ToolSpec,
  z,
} from "../../src/plugin-api.ts";
import type { Brief } from "./brief.ts";
import { type BudgetedModel, GivenUp } from "./budget.ts";
import type { PromptConfig } from "./config.ts";
import { excerpt } from "./excerpt.ts";
import type { ReadPage } from "./pages.ts";
import { readVerdict, VERDICT_TOOL, type Verdict, verdictTool } from "./verdict.ts";

const MOST_ROUNDS = 6;
const MOST_LOOK_UPS = 8;
const FOUND_BYTES = 3000;

const FIND_TOOL: ToolSpec = {
  name: "find_in_pages",
  description: "The passages of the pages that have these words, which must be in the page's language.",
  parameters: { type: "object", properties: { words: { type: "string" } }, required: ["words"] },
};

const NO_CALL = `Nobody has seen that. Call ${VERDICT_TOOL} with your answer, or first a tool for what you still need.`;
const BAD_VERDICT = `Call ${VERDICT_TOOL} again, with every field as it is described.`;
const TOO_EARLY = `Read the other results first, then call ${VERDICT_TOOL} again.`;
const ENOUGH = `Nothing more can be read. Call ${VERDICT_TOOL} now.`;

/** `addresses` are those of the saved links that the model was shown. */
export async function takeTurn(
  context: JobContext<PromptConfig>,
  model: BudgetedModel,
  { messages: opening, longPages }: Brief,
): Promise<{ verdict: Verdict; addresses: string[] }> {
  const hasCondition = context.config.onlyIf !== undefined;
  const ending = [verdictTool(hasCondition)];
  const all = [...context.lookUps, ...(longPages.length > 0 ? [FIND_TOOL] : []), ...ending];
  const messages = [...opening];
  const addresses: string[] = [];
  const made = new Set<string>();
  let wasReminded = false;

  async function resultOf(name: string, json: string): Promise<unknown> {
    if (made.has(name + json)) return { error: "You have that result above." };
    if (made.add(name + json).size > MOST_LOOK_UPS) return { error: ENOUGH };

    return name === FIND_TOOL.name ? findInPages(context, longPages, json) : context.lookUp(name, json);
  }

  for (let round = 1; round <= MOST_ROUNDS; round += 1) {
    // What it reads now makes the next request longer, and that one must still fit.
    const isLast = round === MOST_ROUNDS || model.roundsLeft(messages, all) < 2.5;
    const { text, calls, echo } = await model.ask(
      messages,
      isLast ? ending : all,
      wasReminded && hasCondition,
    );

    const isReading = calls.some((call) => call.function.name !== VERDICT_TOOL);
    const given = calls.length > 0 ? calls.map((call) => call.function.arguments) : [text];
    const verdict = isReading ? null : agreed(given.map((json) => readVerdict(json, hasCondition)));
    if (verdict) return { verdict, addresses };

    if (calls.length === 0) {
      // With no condition there is nothing to decide, so the words of a model that will not call are the message.
      const isAnswer = !hasCondition && /^[^{<`]/.test(text) && (made.size > 0 || wasReminded);
      if (isAnswer) return { verdict: { verdict: "tell", reason: "", message: text }, addresses };
      if (wasReminded) break;

      wasReminded = true;
      messages.push({ role: "assistant", content: text || "…" }, { role: "user", content: NO_CALL });
      continue;
    }

    const results: ChatMessage[] = [];

    for (const { id, function: call } of calls) {
      const result =
        call.name === VERDICT_TOOL
          ? { error: isReading ? TOO_EARLY : BAD_VERDICT }
          : await resultOf(call.name, call.arguments);
      const content = JSON.stringify(result, (key, value: unknown) => {
        if (key === "url" && typeof value === "string") addresses.push(value);
        return value;
      });

      results.push({ role: "tool", tool_call_id: id, content });
    }

    messages.push({ role: "assistant", content: text || null, tool_calls: calls, echo }, ...results);
  }

  throw new GivenUp(phrase("The model gave no verdict."));
}

/** Of several in one answer, one that speaks wins. */
function agreed(verdicts: (Verdict | null)[]): Verdict | null {
  return verdicts.find((each) => each?.verdict === "tell") ?? verdicts[0] ?? null;
}

function findInPages({ record }: JobContext<PromptConfig>, pages: ReadPage[], json: string): unknown {
  try {
    const { words } = jsonIn(json, z.object({ words: z.coerce.string() }));
    record(phrase("more of the pages"));

    return pages.map(({ url, text }) => ({
      site: siteOf(url),
      text: excerpt(text, oneLine(words, 200), FOUND_BYTES / pages.length).text,
    }));
  } catch {
    return { error: "Pass words, as a string." };
  }
}
