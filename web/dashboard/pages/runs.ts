import { html } from "hono/html";
import { LIMITS } from "../../../src/base/limits.ts";
import { dotted } from "../../../src/base/text/rich.ts";
import { type Phrase, phrase, t, translate, word } from "../../../src/base/text/t.ts";
import { capitalised, oneLine } from "../../../src/base/text/words.ts";
import { notes, type Rule, type Run, type Schedule } from "../../../src/db/tables.ts";
import { causeOf, explainRun } from "../../../src/engine/runs/explain.ts";
import { scheduleHistory } from "../../../src/engine/runs/runs.ts";
import { trailLines } from "../../../src/engine/runs/trail.ts";
import { type Scope, timeContext } from "../../../src/engine/scope.ts";
import { capturesOf } from "../../../src/features/feeds/stories/announce.ts";
import { ruleHistory } from "../../../src/features/rules/operations.ts";
import { formatDuration, formatInstant } from "../../../src/language/format.ts";
import { SECOND } from "../../../src/time/units.ts";
import { type Html, withOwnDirections } from "../layout.ts";

const RUNS_IN_STRIP = 12;

/** By the mark that the chat shows. A sign goes with each colour, for those who cannot tell colours apart. */
const FINE = { tone: "good", sign: "✓" };
const LOOKS: Record<string, typeof FINE> = {
  "❌": { tone: "bad", sign: "✕" },
  "⚠️": { tone: "warn", sign: "!" },
  "❔": { tone: "warn", sign: "?" },
  "⏳": { tone: "busy", sign: "…" },
  "⏭": { tone: "idle", sign: "»" },
  "💤": { tone: "idle", sign: "–" },
};

/** The latest runs, oldest on the left. It opens to their details, and on the item's own page to all of them. */
export function runStrip(scope: Scope, item: Schedule | Rule, isOpen: boolean): Html {
  const history = "jobType" in item ? scheduleHistory : ruleHistory;
  const runs = history(scope, { id: item.id, limit: isOpen ? LIMITS.historyRunsPerItem : RUNS_IN_STRIP });
  if (runs.length === 0) return html`<p class="no-runs">${t("It has not run yet. Run now tries it.")}</p>`;

  const explained = runs.map((run) => {
    const { mark, text } = explainRun(scope, run);
    const { tone, sign } = LOOKS[mark] ?? FINE;
    const at = formatInstant(run.scheduledAt, timeContext(scope));

    return { run, text, sign, at, cell: html`<span class="run ${tone}" aria-hidden="true">${sign}</span>` };
  });

  const recent = explained.slice(0, RUNS_IN_STRIP);
  const signs = recent.map(({ sign }) => sign);
  const summary = [...new Set(signs)].map((sign) => tally(sign, signs)).join(", ");

  const rows = explained.map(
    ({ run, text, at, cell }) =>
      html`<li>${cell}<div>
        <strong>${capitalised(at)}</strong><p>${withOwnDirections(capitalised(text))}</p>${details(scope, run, text, isOpen)}
      </div></li>`,
  );

  return html`<details class="runs" ${isOpen && "open"}>
    <summary>
      <span class="strip">${recent.map(({ cell }) => cell).reverse()}</span>
      <small data-show="${t("Details")}" data-hide="${t("Hide")}">${t("{count, plural, =1 {Last run} other {Last # runs}}: {summary}", { count: recent.length, summary })}</small>
    </summary>
    <ol>${rows}</ol>
  </details>`;
}

/** How many of the runs have that sign: "fine", "all fine" or "3 fine". */
function tally(sign: string, signs: string[]): string {
  const count = signs.filter((other) => other === sign).length;
  const values = { count, share: count < signs.length ? "some" : count > 1 ? "all" : "only" };
  const bySign: Record<string, Phrase> = {
    "✓": phrase("{share, select, only {fine} all {all fine} other {{count}\u00a0fine}}", values),
    "✕": phrase("{share, select, only {failed} all {all failed} other {{count}\u00a0failed}}", values),
    "!": phrase(
      "{share, select, only {with a problem} all {all with a problem} other {{count}\u00a0with a problem}}",
      values,
    ),
    "?": phrase(
      "{share, select, only {uncertain} all {all uncertain} other {{count}\u00a0uncertain}}",
      values,
    ),
    "…": phrase(
      "{share, select, only {under way} all {all under way} other {{count}\u00a0under way}}",
      values,
    ),
    "»": phrase("{share, select, only {skipped} all {all skipped} other {{count}\u00a0skipped}}", values),
    "–": phrase(
      "{share, select, only {with nothing to send} all {all with nothing to send} other {{count}\u00a0with nothing to send}}",
      values,
    ),
  };

  return word(bySign[sign] ?? sign);
}

function details(scope: Scope, run: Run, said: string, withStories: boolean): Html {
  const { startedAt, endedAt } = run;
  const took = startedAt === null || endedAt === null ? 0 : endedAt - startedAt;
  const cause = causeOf(run);
  const facts = dotted(
    cause && capitalised(cause),
    took >= SECOND / 10 && t("Took {duration}", { duration: formatDuration(took) }),
    run.attempts > 1 &&
      run.status !== "failed" &&
      t("{count, plural, one {# attempt} other {# attempts}}", { count: run.attempts }),
    ...Object.entries(run.counts).map(([name, count]) => `${translate(name)} ${count}`),
    ...trailLines(run),
  );
  const errors = [...new Set(run.errors.map(word))].filter((error) => !said.includes(error));

  const stories = (withStories ? capturesOf(scope, run.id) : []).flatMap(({ noteId, headline }) =>
    noteId === null ? [] : oneLine(scope.rows(notes).get(noteId)?.title ?? headline ?? "", 100),
  );

  return html`<small>${facts.text}</small>
    ${errors.map((error) => html`<blockquote dir="auto">${error}</blockquote>`)}
    ${stories.length > 0 && html`<ul>${stories.map((title) => html`<li><bdi dir="auto">${title}</bdi></li>`)}</ul>`}`;
}
