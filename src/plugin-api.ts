// All that a plugin may import. An installed plugin is handed this same object.
export { z } from "zod";
export { messageOf } from "./errors.ts";
export { type Candidate, type DiscoveryContext, defineDiscovery } from "./extensions/discovery.ts";
export { type Content, defineSource, type SourceContext } from "./extensions/source.ts";
export { type Page, type Web, WebError } from "./net/web.ts";
export {
  defineJobType,
  type JobButton,
  type JobContext,
  type JobResult,
  type NoteShelf,
  type NoteView,
} from "./schedules/job-type.ts";
export { withoutMarkdown } from "./text/markdown.ts";
export { bold, dotted, italic, lines, linked, type Part, paragraphs, type Rich, rich } from "./text/rich.ts";
export { clip, clipBytes, oneLine, plural } from "./text/words.ts";
