import { workspaceOfChat } from "../../src/engine/chats.ts";
import { inWorkspace } from "../../src/engine/scope.ts";
import { saveNote } from "../../src/features/notes/operations.ts";
import { saveSchedule } from "../../src/features/schedules/operations.ts";

async function inChat(world, person, work) {
  if (!workspaceOfChat(world.core, person.id)) await person.say("/start");

  return inWorkspace(world.core, workspaceOfChat(world.core, person.id).id, work);
}

/** Stores notes without chatting for each. One is a text, or `[local time it was saved, text]`. */
export function seedNotes(world, notes, person = world.ana) {
  return inChat(world, person, (scope) => {
    for (const note of notes) {
      const [now, text] = typeof note === "string" ? [scope.now, note] : [world.instant(note[0]), note[1]];

      saveNote({ ...scope, now }, { text });
    }
  });
}

/** Stores a schedule without going through the form. By default it is a digest, daily at 08:00. */
export function seedSchedule(world, { cron = "0 8 * * *", ...fields } = {}, person = world.ana) {
  return inChat(world, person, (scope) =>
    saveSchedule(scope, { jobType: "digest", timing: { kind: "cron", cron }, ...fields }),
  );
}

export const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));
