// All that a plugin may import.
export { z } from "zod";
export { messageOf } from "./errors.ts";
export {
  defineJobType,
  type JobButton,
  type JobContext,
  type JobResult,
  type NoteShelf,
  type NoteView,
} from "./schedules/job-type.ts";
export { bold, dotted, italic, lines, type Part, paragraphs, type Rich, rich } from "./text/rich.ts";
export { clip, clipBytes, oneLine, plural } from "./text/words.ts";
