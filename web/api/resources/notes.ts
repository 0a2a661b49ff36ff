import { z } from "zod";
import { UserError } from "../../../src/base/errors.ts";
import type { Change } from "../../../src/engine/changes/change.ts";
import {
  editNote,
  flagNote,
  listNotes,
  saveNote,
  shelfName,
} from "../../../src/features/notes/operations.ts";
import { keepNote } from "../../../src/features/notes/pages/links.ts";
import { notesFound, searchNotes } from "../../../src/features/notes/search.ts";
import { instant, iso } from "../fields.ts";
import { resourceEndpoints } from "../resource.ts";

const kind = z.enum(["note", "memory"]);

export const noteEndpoints = resourceEndpoints({
  kind: "note",
  creates: "Saves a note or a memory. A link in its text is read and summarised afterwards.",
  isTool: true,
  fields: z.object({
    text: editNote.input.shape.text,
    tags: editNote.input.shape.tags,
    kind: kind.optional(),
    read: z.boolean().optional(),
    archived: z.boolean().optional(),
  }),
  filter: z.object({
    shelf: shelfName.default("notes"),
    q: z.string().optional().describe("Searches all but the trash, best match first"),
  }),
  view: z
    .object({
      id: z.number().int(),
      kind,
      text: z.string(),
      tags: z.array(z.string()),
      url: z.string().nullable(),
      title: z.string().nullable(),
      summary: z.string().nullable(),
      origin: z.string().nullable().describe("Who wrote it, when the user did not"),
      read: z.boolean(),
      archived: z.boolean(),
      createdAt: instant,
    })
    .meta({ id: "Note" }),

  viewOf: (_scope, note) => ({
    ...note,
    read: note.readAt !== null,
    archived: note.archivedAt !== null,
    createdAt: iso(note.createdAt),
  }),

  search: (core, workspaceId, { q = "", ...page }) => searchNotes(core, workspaceId, { query: q }, page),

  list(scope, { q, shelf, ...page }, hits) {
    const { notes, total } = q ? notesFound(scope, hits) : listNotes(scope, { shelf, ...page });

    return { items: notes, total };
  },

  save(scope, { text, tags, kind, read, archived }, stored) {
    if (stored && kind && kind !== stored.kind)
      throw new UserError("That cannot be changed. Create another.", { field: "kind" });
    if (!stored && text === undefined) throw new UserError("A note needs text.", { field: "text" });

    // A script may pass on what anyone wrote, so the model takes it as data.
    const input = { text: text ?? "", tags, kind, origin: "the API" };
    const change: Change<"note"> = stored
      ? editNote(scope, { id: stored.id, text, tags })
      : kind === "memory"
        ? saveNote(scope, input)
        : keepNote(scope, input);

    const flagged = Object.entries({ read, archived }).flatMap(([flag, on]) =>
      on === undefined ? [] : flagNote(scope, { id: change.item.id, flag: flag as "read" | "archived", on }),
    );
    return { ...change, item: flagged.at(-1)?.item ?? change.item };
  },

  remove: (scope, { id }) =>
    flagNote(scope, { id: editNote(scope, { id }).item.id, flag: "trashed", on: true }),
});
