import {
  type ChatMessage,
  type Completion,
  type JobContext,
  phrase,
  type ToolSpec,
  type Wording,
} from "../../src/plugin-api.ts";

/** For one run, with all its attempts. */
const TOKEN_BUDGET = 30_000;
const ANSWER_TOKENS = 500;

/** A failure that another attempt would only repeat. */
export class GivenUp extends Error {
  readonly wording: Wording;

  constructor(wording: Wording) {
    super("The run was given up.");
    this.wording = wording;
  }
}

export interface BudgetedModel {
  ask(messages: ChatMessage[], tools: ToolSpec[], needsCall?: boolean): Promise<Completion>;
  /** How many more requests of that size the budget has room for. */
  roundsLeft(messages: ChatMessage[], tools: ToolSpec[]): number;
}

export function budgeted({
  complete,
  tokensSpent,
}: Pick<JobContext<unknown>, "complete" | "tokensSpent">): BudgetedModel {
  if (!complete) throw new GivenUp(phrase("No model is set up."));

  let spent = tokensSpent;

  const roundsLeft: BudgetedModel["roundsLeft"] = (...request) =>
    (TOKEN_BUDGET - spent) / (Buffer.byteLength(JSON.stringify(request)) / 4 + ANSWER_TOKENS);

  return {
    roundsLeft,

    async ask(messages, tools, needsCall = false) {
      if (roundsLeft(messages, tools) < 1) {
        throw new GivenUp(
          phrase("It used up its budget of {budget, number} tokens with no answer. Ask for less at once.", {
            budget: TOKEN_BUDGET,
          }),
        );
      }

      const completion = await complete(messages, { tools, needsCall });
      spent += completion.tokens;

      return completion;
    },
  };
}
