import { z } from "zod";
import { type Phrase, phrase } from "../../../../base/text/t.ts";
import { folded } from "../../../../base/text/words.ts";
import type { Library } from "../library.ts";
import { label } from "../links.ts";
import type { Row } from "../table.ts";

/** A task's row, with what the rows around it say about it. */
export interface Item {
  row: Row;
  indent: number;
  section: string;
  comments: string[];
  reminders: Row[];
  parent: Item | undefined;
  hasChildren: boolean;
}

const FILE = /\[\[file (\{.*\})\]\]/g;
const fileSchema = z.object({ file_name: z.string().nullish(), file_url: z.string().nullish() });

export function outlineOf(rows: Row[], leftOut: Library["leftOut"]): Item[] {
  const items: Item[] = [];
  let section = "";
  let last: Item | undefined;

  for (const row of rows) {
    const type = folded(row.cell("type"));
    const content = row.cell("content");
    const leaveOut = (why: Phrase): number =>
      leftOut.push({ what: label(content) || phrase("Line {line}", { line: row.line }), why });

    if (type === "section") {
      section = content;
      last = undefined;
    } else if (type === "note" && last) {
      last.comments.push(content.replace(FILE, (whole, json: string) => fileWords(json) ?? whole).trim());
    } else if (type === "reminder") {
      if (last) last.reminders.push(row);
      else leaveOut(phrase("it is a reminder for no task"));
    } else if (type === "note" || type === "project_note") {
      leaveOut(phrase("it is a comment on no task"));
    } else if (type === "task" && content === "") {
      leaveOut(phrase("the task has no title"));
      last = undefined;
    } else if (type === "task") {
      const indent = Number.parseInt(row.cell("indent"), 10) || 1;

      let parent = last;
      while (parent && parent.indent >= indent) parent = parent.parent;
      if (parent) parent.hasChildren = true;

      last = { row, indent, section, comments: [], reminders: [], parent, hasChildren: false };
      items.push(last);
    } else if (type !== "meta" && type !== "type") {
      leaveOut(phrase("its TYPE is “{type}”, not task, section, note or reminder", { type: label(type) }));
    }
  }

  return items;
}

function fileWords(json: string): string | null {
  try {
    const { file_name, file_url } = fileSchema.parse(JSON.parse(json));
    return ["📎", file_name, file_url].filter(Boolean).join(" ");
  } catch {
    return null;
  }
}
