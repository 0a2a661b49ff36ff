import { wordsOf } from "../../base/text/tags.ts";
import { clip, oneLine } from "../../base/text/words.ts";
import type { Facts } from "../../db/shapes/trigger.ts";
import type { Note } from "../../db/tables.ts";
import { localDate } from "../../time/local.ts";
import { type Scope, zoneOf } from "../scope.ts";

const WORDS_KEPT = 4000;

export function noteFacts(note: Note): Facts {
  return {
    note_title: oneLine(note.title ?? note.text, 200),
    words: [wordsOf(note), note.content].filter(Boolean).join("\n"),
    tags: note.tags,
    source: note.origin ?? "chat",
    url: note.url,
  };
}

/** Each event keeps its own copy of the facts, so a long text is cut once the rules have searched it. */
export function withShortWords(facts: Facts): Facts {
  return typeof facts.words === "string" ? { ...facts, words: clip(facts.words, WORDS_KEPT) } : facts;
}

export function cronFacts(scope: Scope, at: number, timezone: string | null | undefined): Facts {
  const timeZone = zoneOf(scope, { timezone });

  return {
    date: localDate(at, timeZone),
    weekday: new Intl.DateTimeFormat("en", { weekday: "long", timeZone }).format(at),
  };
}
