import { z } from "zod";
import { defineAction, flag, id, page } from "../../engine/cards/action.ts";

export const notesPage = defineAction(
  "notes",
  z.enum(["notes", "unread", "archive", "memories", "trash"]),
  page,
);
export const searchPage = defineAction("search", id, page);
export const openNote = defineAction("note", id);
export const rewriteNote = defineAction("note.edit", id);
export const markNote = defineAction("note.flag", id, z.enum(["read", "archived", "trashed"]), flag);
export const resendFile = defineAction("note.file", id);

/** From a message that stays as it is. */
export const showNote = defineAction("note.show", id);
export const readPage = defineAction("note.read", id);
export const sortQueued = defineAction("queue", id, z.enum(["read", "later", "archived"]));

export const listenNote = defineAction("listen.note", id);
