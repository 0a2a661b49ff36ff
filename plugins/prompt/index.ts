import {
  bold,
  clip,
  defineJobType,
  italic,
  type JobContext,
  type JobResult,
  lines,
  oneLine,
  paragraphs,
  phrase,
  rich,
  t,
  translatable,
  type Wording,
  withoutMarkdown,
  word,
} from "../../src/plugin-api.ts";
import { briefFor, type Memory, memorySchema } from "./brief.ts";
import { budgeted, GivenUp } from "./budget.ts";
import { addressesOf, nameFor, type PromptConfig, promptConfig } from "./config.ts";
import { withoutOwnLinks } from "./links.ts";
import { readPages } from "./pages.ts";
import { searchWeb } from "./search.ts";
import { takeTurn } from "./turn.ts";

const LONGEST_MESSAGE = 3000;

export const prompt = defineJobType({
  type: "prompt",
  title: translatable("Standing question"),
  description: translatable("Answers a question from your data or the web."),
  words: ["standing question"],
  config: promptConfig,
  nameFor,
  needsModel: true,
  shortestMinutes: 60,
  tellsFailures: true,

  run: (context) =>
    answer(context).catch((error: unknown) => {
      if (error instanceof GivenUp) return { failure: error.wording };
      throw error;
    }),
});

async function answer(context: JobContext<PromptConfig>): Promise<JobResult> {
  const model = budgeted(context);
  const memory: Memory = memorySchema.parse(context.state);

  const { pages, problems: unread } = await readPages(context);
  const { results, problems: unsearched } = await searchWeb(context, model);
  const problems = [...unread, ...unsearched];

  const brief = briefFor(context, { pages, results, problems, memory });
  const { verdict, addresses } = await takeTurn(context, model, brief);

  const known = [...addressesOf(context.config), ...(results ?? []).map(({ url }) => url), ...addresses];
  const safe = (text: string): string => withoutOwnLinks(withoutMarkdown(text), known);
  const reason = oneLine(safe(verdict.reason), 300);
  const lastRun = { at: context.now, reason };

  if (verdict.verdict === "tell") {
    const text = clip(safe(verdict.message).trim(), LONGEST_MESSAGE);

    return {
      message: paragraphs(lines(rich("🔭 ", bold(context.name)), text), warning(problems)),
      errors: problems,
      state: { lastMessage: { at: context.now, text } } satisfies Memory,
    };
  }

  // What could not be read may be just what the user is waiting for.
  if (problems[0]) return { failure: problems[0] };
  if (verdict.verdict === "cannot_tell")
    return { failure: phrase("The model could not tell. {reason}", { reason }) };

  return { reason, state: { ...memory, lastRun } satisfies Memory };
}

function warning(problems: Wording[]): ReturnType<typeof italic> | false {
  const all = problems.map(word).join(" ");

  return all !== "" && italic(t("⚠️ This may be incomplete. {problems}", { problems: oneLine(all, 400) }));
}
