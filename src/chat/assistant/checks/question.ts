// A standing question is read again at every run, so a model may not put words or addresses of its own into one.
import { linksIn, withSchemes } from "../../../base/text/tags.ts";
import { plainAddress } from "../../../io/net/links.ts";
import { tellingWords, wordsSharedWith } from "../../../language/mentions.ts";
import type { Args } from "../tools/tool.ts";
import { contains, type Heard, textOf } from "./heard.ts";

/** `stored` is the schedule that the call changes, if any. True for other job types. */
export function keepsQuestion({ args, said }: Heard, stored: Args): boolean {
  if ((args.jobType ?? stored.jobType) !== "prompt" || !args.config) return true;

  const known = `${said.text} ${textOf(stored.config)}`;
  const given = linksIn(withSchemes(textOf({ ...(stored.config as Args), ...(args.config as Args) }))).map(
    plainAddress,
  );
  const typed = linksIn(said.text).map(plainAddress);
  const shared = wordsSharedWith(known, !said.clauses);

  const isOwn = (words: string): boolean =>
    contains(known, words) || shared(words).length * 2 >= new Set(tellingWords(words)).size;
  const isKnown = (address: string): boolean =>
    linksIn(known).map(plainAddress).includes(address) || contains(known, address.slice(2));

  return (
    typed.every((address) => given.includes(address)) &&
    given.every(isKnown) &&
    Object.values(args.config as Args).every((value) => isOwn(textOf(value)))
  );
}
