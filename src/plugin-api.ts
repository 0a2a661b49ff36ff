// All that a plugin may import. An installed plugin is handed this same object.
export { z } from "zod";
export { messageOf, wordingOf } from "./base/errors.ts";
export { withoutMarkdown } from "./base/text/markdown.ts";
export {
  bold,
  dotted,
  italic,
  lines,
  linked,
  type Part,
  paragraphs,
  type Rich,
  rich,
} from "./base/text/rich.ts";
export { inEnglish, listOf, phrase, t, translatable, type Wording, word } from "./base/text/t.ts";
export { linkIn, linksIn, withSchemes } from "./base/text/tags.ts";
export { clip, clipBytes, oneLine } from "./base/text/words.ts";
export { type DiscoveryContext, defineDiscovery } from "./engine/plugins/discovery.ts";
export type { Candidate } from "./engine/plugins/haul.ts";
export {
  defineJobType,
  type JobButton,
  type JobContext,
  type JobResult,
  type NoteShelf,
  type NoteView,
} from "./engine/plugins/job-type.ts";
export { type Content, defineSource, type SourceContext } from "./engine/plugins/source.ts";
export type { ChatMessage, Completion, ToolSpec } from "./io/model/model.ts";
export { jsonIn } from "./io/model/writer.ts";
export { holdsCalendar, looksLikeCalendar } from "./io/net/calendar-addresses.ts";
export { siteOf } from "./io/net/links.ts";
export { type Page, type PageView, type SearchResult, type Web, WebError } from "./io/net/web.ts";

/** For a plugin that is written only in English. `t` has the plurals of every language. */
export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
