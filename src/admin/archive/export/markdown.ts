import { stringify } from "yaml";
import type { ExportedRow } from "../format.ts";

const NAME_LENGTH = 40;

/** The id makes it unique whatever a file system folds, and keeps it off names that Windows reserves. */
export function noteFileName({ id, title, text }: ExportedRow<"notes">): string {
  const [firstLine = ""] = (title ?? text).trim().split("\n", 1);
  const words = firstLine.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["note"];
  const slug = [...words.join("-")].slice(0, NAME_LENGTH).join("").replace(/-$/, "");

  return `${slug}-${id}.md`;
}

export function noteMarkdown(note: ExportedRow<"notes">): string {
  const iso = (at: number | null): string | undefined =>
    at === null ? undefined : new Date(at).toISOString();

  const frontMatter = {
    id: note.id,
    kind: note.kind,
    title: note.title ?? undefined,
    created: iso(note.createdAt),
    tags: note.tags,
    url: note.url ?? undefined,
    from: note.origin ?? undefined,
    category: note.category ?? undefined,
    summary: note.summary ?? undefined,
    attachment: note.attachment?.media?.type,
    read: iso(note.readAt),
    archived: iso(note.archivedAt),
  };

  const body = note.url
    ? [note.text, note.content].filter(Boolean).join("\n\n")
    : (note.content ?? note.text);

  // Many readers still follow YAML 1.1, where a bare tag "no" is false.
  return `---\n${stringify(frontMatter, { compat: "yaml-1.1", lineWidth: 0 })}---\n\n${body}\n`;
}

export function* listsMarkdown(lists: Iterable<ExportedRow<"lists">>): Generator<string> {
  for (const { name, entries } of lists)
    yield `# ${name}\n\n${entries.map(({ text, done }) => `- [${done ? "x" : " "}] ${text}\n`).join("")}\n`;
}
