// A query leaves the machine. So the model writes its queries in a request of their own, which holds only the
// question: no page can shape them, and nothing of the chat's can be in them.
import {
  type ChatMessage,
  type JobContext,
  jsonIn,
  type SearchResult,
  type ToolSpec,
  type Wording,
  wordingOf,
  z,
} from "../../src/plugin-api.ts";
import { nowLine, questionLines } from "./brief.ts";
import type { BudgetedModel } from "./budget.ts";
import { addressesOf, type PromptConfig, withSites } from "./config.ts";

const MOST_QUERIES = 3;
const MOST_RESULTS = 10;

const INSTRUCTIONS = `You prepare the web searches for a question that a user has you answer regularly. Call search_web once.
Give up to ${MOST_QUERIES} short queries if it needs facts from the web, such as news, weather, prices or events.
Give none if it is only about the user's own agenda, tasks, notes, reading or spending, or about pages that it names, which are read anyway.`;

const TOOL: ToolSpec = {
  name: "search_web",
  description: "Searches the web.",
  parameters: {
    type: "object",
    properties: { queries: { type: "array", items: { type: "string" } } },
    required: ["queries"],
  },
};

const queriesSchema = z
  .object({ queries: z.array(z.string()).or(z.string()).nullish(), query: z.string().nullish() })
  .transform(({ queries, query }) => [queries ?? query ?? []].flat().filter((each) => each.trim()));

/** `results` is undefined if no search was made. */
export async function searchWeb(
  context: JobContext<PromptConfig>,
  model: BudgetedModel,
): Promise<{ results: SearchResult[] | undefined; problems: Wording[] }> {
  const { search, config } = context;
  if (!search) return { results: undefined, problems: [] };

  const sites = addressesOf(config).map(withSites);
  const asked = [
    nowLine(context),
    withSites(questionLines(config)),
    sites.length > 0 && `Pages that are read anyway: ${sites.join(", ")}`,
  ];
  const messages: ChatMessage[] = [
    { role: "system", content: INSTRUCTIONS },
    { role: "user", content: asked.filter(Boolean).join("\n") },
  ];

  const { calls } = await model.ask(messages, [TOOL], true);
  const queries = [...new Set(calls.flatMap((call) => jsonIn(call.function.arguments, queriesSchema)))].slice(
    0,
    MOST_QUERIES,
  );

  if (queries.length === 0) return { results: undefined, problems: [] };

  const outcomes = await Promise.allSettled(queries.map((query) => search(query)));
  const found = outcomes.flatMap((outcome) =>
    outcome.status === "fulfilled" ? outcome.value.slice(0, Math.ceil(MOST_RESULTS / queries.length)) : [],
  );
  const errors = outcomes.flatMap((outcome) => (outcome.status === "rejected" ? [outcome.reason] : []));

  // With nothing else to go on, it is worth another attempt.
  if (errors.length > 0 && found.length + sites.length === 0) throw errors[0];

  return {
    results: [...new Map(found.map((result) => [result.url, result])).values()],
    problems: errors.slice(0, 1).map(wordingOf),
  };
}
