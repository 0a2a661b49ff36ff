import { linksIn, oneLine, siteOf, t, translatable, withSchemes, z } from "../../src/plugin-api.ts";

const MOST_ADDRESSES = 5;

const wording = (length: number): z.ZodString =>
  z
    .string(translatable("Say what it should find out, such as “review my week”."))
    .trim()
    .overwrite(withSchemes)
    .min(1)
    .max(length)
    .refine(
      (text) => linksIn(text).length <= MOST_ADDRESSES,
      translatable("A question can name five addresses at most."),
    );

export const promptConfig = z.object({
  prompt: wording(2000).meta({
    title: translatable("Question"),
    description: translatable("The question to answer, with any address to read."),
  }),

  onlyIf: wording(500)
    .optional()
    .meta({
      title: translatable("Only if"),
      description: translatable("Unset, it always answers."),
    }),
});

export type PromptConfig = z.infer<typeof promptConfig>;

export function addressesOf({ prompt, onlyIf = "" }: PromptConfig): string[] {
  return linksIn(`${prompt}\n${onlyIf}`);
}

/** An address may hold a secret, which neither a name nor a search needs. */
export function withSites(text: string): string {
  return linksIn(text)
    .sort((one, other) => other.length - one.length)
    .reduce((plain, address) => plain.replaceAll(address, siteOf(address)), text);
}

export function nameFor({ prompt, onlyIf }: PromptConfig): string {
  const [opening = ""] = withSites(onlyIf ?? prompt).split(/(?<=.{8})[:.;]\s|\n/);

  return oneLine(onlyIf ? t("If {condition}", { condition: opening }) : opening, 60);
}
