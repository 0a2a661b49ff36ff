import { setImmediate } from "node:timers/promises";
import { isNull } from "drizzle-orm";
import type { Core } from "../core.ts";
import { feeds, notes, stories, type Workspace } from "../db/tables.ts";
import { UserError } from "../errors.ts";
import { ensurePollSchedule, listFeeds } from "../feeds/operations.ts";
import { LIMITS } from "../limits.ts";
import { tagsFor } from "../notes/content.ts";
import { noteChanged } from "../reading/embeddings.ts";
import { addRun, unfinishedRun } from "../runs/runs.ts";
import { plainAddress, storyKey, webAddress } from "../stories/identity.ts";
import { findStory } from "../stories/sift.ts";
import { clip, oneLine } from "../text/words.ts";
import { inWorkspace, type Origin, type Scope } from "../workspaces/scope.ts";
import type { Library, LibraryNote } from "./read/library.ts";
import { emptyReport, type ImportReport } from "./report.ts";
import { planStorer } from "./store-plans.ts";

// Small enough that a reminder never waits long for the database.
const NOTES_PER_COMMIT = 100;
const PLANS_PER_COMMIT = 50;

/** A deadline read in the wrong zone would be a guessed time. */
export function checkZone(library: Library, { timezone }: Workspace): void {
  if (timezone === null && library.plans.length > 0) {
    throw new UserError(
      "I need this chat's time zone first, so nothing was imported. Set it with /timezone, then import the file again.",
    );
  }
}

/** Adds what is not there yet, so an import that was cut off, or is sent twice, can simply run again. */
export async function storeLibrary(
  core: Core,
  target: Origin & { workspaceId: number },
  library: Library,
  onProgress: (done: number, total: number) => void,
): Promise<ImportReport> {
  const report = emptyReport(library);
  const commit = <Result>(work: (scope: Scope) => Result): Result | undefined =>
    inWorkspace(core, target.workspaceId, work, target);

  const { plans } = library;
  const total = library.notes.length + plans.length;

  commit((scope) => storeFeeds(scope, library, report));
  const room = LIMITS.notes - (commit((scope) => scope.rows(notes).count()) ?? 0);

  for (let done = 0; done < library.notes.length; done += NOTES_PER_COMMIT) {
    onProgress(done, total);

    commit((scope) => {
      for (const note of library.notes.slice(done, done + NOTES_PER_COMMIT))
        storeNote(scope, note, report, room);
    });
    await setImmediate();
  }

  const storePlan = plans.length > 0 && commit((scope) => planStorer(scope, plans, report));

  for (let done = 0; storePlan && done < plans.length; done += PLANS_PER_COMMIT) {
    onProgress(library.notes.length + done, total);

    commit((scope) => {
      for (const plan of plans.slice(done, done + PLANS_PER_COMMIT)) storePlan(scope, plan);
    });
    await setImmediate();
  }

  commit(noteChanged);
  return report;
}

function storeFeeds(scope: Scope, library: Library, report: ImportReport): void {
  const known = new Set(
    listFeeds(scope, {}).flatMap(({ url, givenUrl }) => [url, givenUrl ?? url].map(plainAddress)),
  );
  const room = LIMITS.feeds - scope.rows(feeds).count(isNull(feeds.deletedAt));

  for (const { title, url: given } of library.feeds) {
    const url = webAddress(given)?.href;
    const what = title ?? given;

    if (!url) report.leftOut.push({ what, why: "it is no web address" });
    else if (known.has(plainAddress(url))) report.alreadyHere += 1;
    else if (report.feeds >= room)
      report.leftOut.push({ what, why: `a chat holds at most ${LIMITS.feeds} feeds` });
    else {
      const name = title && oneLine(title, LIMITS.nameLength);

      scope
        .rows(feeds)
        .insert({ url, givenUrl: url, name: name || null, topicId: scope.topicId, createdAt: scope.now });
      known.add(plainAddress(url));
      report.feeds += 1;
    }
  }

  if (report.feeds === 0) return;

  // A first poll now marks where "new" begins.
  const { id } = ensurePollSchedule(scope);
  if (!unfinishedRun(scope, id))
    addRun(scope, { subject: "schedule", subjectId: id, cause: "event", scheduledAt: scope.now });
}

function storeNote(scope: Scope, note: LibraryNote, report: ImportReport, room: number): void {
  const { url, title, savedAt } = note;
  const words = note.text.trim();
  const text = url && !words.includes(url) ? `${words}\n${url}`.trim() : words;
  const what = oneLine(title ?? text, 80);

  // Two pieces of writing about one link are two notes.
  const key = storyKey(url === null || note.isWriting ? `note ${savedAt} ${title} ${text}` : url);

  if (findStory(scope, key)) report.alreadyHere += 1;
  else if (text === "") report.leftOut.push({ what, why: "it is empty" });
  else if (text.length > LIMITS.pageLength)
    report.leftOut.push({ what, why: `it is over ${LIMITS.pageLength} characters long` });
  else if (report.notes >= room)
    report.leftOut.push({ what, why: `a chat holds at most ${LIMITS.notes} notes` });
  else {
    const createdAt = savedAt === null ? scope.now : Math.min(savedAt, scope.now);

    const { id } = scope.rows(notes).insert({
      kind: note.memory ? "memory" : "note",
      text: clip(text, LIMITS.noteLength),
      // What is too long for a note's own text is kept whole, and searched, as a page is.
      content: text.length > LIMITS.noteLength ? text : null,
      title: title && oneLine(title, 300),
      url,
      tags: tagsFor(words, note.tags),
      origin: report.kind.includes(" and ") ? "an import" : report.kind,
      readAt: note.read ? createdAt : null,
      archivedAt: note.archived ? createdAt : null,
      createdAt,
    });

    scope.rows(stories).insert({ key, noteId: id });
    report.notes += 1;
  }
}
