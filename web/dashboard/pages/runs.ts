import { html } from "hono/html";
import { dotted } from "../../../src/base/text/rich.ts";
import { word } from "../../../src/base/text/t.ts";
import { capitalised, oneLine, plural } from "../../../src/base/text/words.ts";
import { notes, type Run } from "../../../src/db/tables.ts";
import { explainRun } from "../../../src/engine/runs/explain.ts";
import { type Scope, timeContext } from "../../../src/engine/scope.ts";
import { capturesOf } from "../../../src/features/feeds/stories/announce.ts";
import { formatDuration, formatInstant } from "../../../src/language/format.ts";
import { SECOND } from "../../../src/time/units.ts";
import { type Html, withOwnDirections } from "../layout.ts";

export const RUNS_IN_STRIP = 12;

/** By the mark that the chat shows. A sign and a word go with each colour. */
const FINE = { tone: "good", sign: "✓", word: "fine" };
const LOOKS: Record<string, typeof FINE> = {
  "❌": { tone: "bad", sign: "✕", word: "failed" },
  "⚠️": { tone: "warn", sign: "!", word: "with a problem" },
  "❔": { tone: "warn", sign: "?", word: "uncertain" },
  "⏳": { tone: "busy", sign: "…", word: "under way" },
  "⏭": { tone: "idle", sign: "»", word: "skipped" },
  "💤": { tone: "idle", sign: "–", word: "with nothing to send" },
};

const CAUSES: Partial<Record<Run["cause"], string>> = {
  manual: "Run by hand",
  forced: "Forced",
  event: "After an event",
};

/** `runs` come newest first. The strip reads left to right, and opens to the details. */
export function runStrip(scope: Scope, runs: Run[], isOpen: boolean): Html {
  if (runs.length === 0) return html`<p class="no-runs">It has not run yet. Run now tries it.</p>`;

  const explained = runs.map((run) => {
    const { mark, text } = explainRun(scope, run);
    const { tone, sign, word } = LOOKS[mark] ?? FINE;
    const at = formatInstant(run.scheduledAt, timeContext(scope));

    return { run, text, word, at, cell: html`<span class="run ${tone}" aria-hidden="true">${sign}</span>` };
  });

  const recent = explained.slice(0, RUNS_IN_STRIP);
  const words = recent.map(({ word }) => word);
  const tally = [...new Set(words)].map(
    (word) => `${words.filter((other) => other === word).length}\u00a0${word}`,
  );
  const summary = tally.length > 1 ? tally.join(", ") : `${words.length > 1 ? "all " : ""}${words[0]}`;

  const rows = explained.map(
    ({ run, text, at, cell }) =>
      html`<li>${cell}<div>
        <strong>${capitalised(at)}</strong><p>${withOwnDirections(capitalised(text))}</p>${details(scope, run, text, isOpen)}
      </div></li>`,
  );

  return html`<details class="runs" ${isOpen && "open"}>
    <summary>
      <span class="strip">${recent.map(({ cell }) => cell).reverse()}</span>
      <small>Last ${recent.length === 1 ? "run" : `${recent.length} runs`}: ${summary}</small>
    </summary>
    <ol>${rows}</ol>
  </details>`;
}

function details(scope: Scope, run: Run, said: string, withStories: boolean): Html {
  const { startedAt, endedAt } = run;
  const took = startedAt === null || endedAt === null ? 0 : endedAt - startedAt;
  const facts = dotted(
    CAUSES[run.cause],
    took >= SECOND / 10 && `Took ${formatDuration(took)}`,
    run.attempts > 1 && run.status !== "failed" && plural(run.attempts, "attempt"),
    ...Object.entries(run.counts).map(([name, count]) => `${name} ${count}`),
  );
  const errors = [...new Set(run.errors.map(word))].filter((error) => !said.includes(error));

  const stories = (withStories ? capturesOf(scope, run.id) : []).flatMap(({ noteId, headline }) =>
    noteId === null ? [] : oneLine(scope.rows(notes).get(noteId)?.title ?? headline ?? "", 100),
  );

  return html`<small>${facts.text}</small>
    ${errors.map((error) => html`<blockquote dir="auto">${error}</blockquote>`)}
    ${stories.length > 0 && html`<ul>${stories.map((title) => html`<li><bdi dir="auto">${title}</bdi></li>`)}</ul>`}`;
}
