export const WEEK_STYLES = `
.week { display: grid; gap: 1.25rem; align-items: start; }
.reminder { fill: var(--accent); }
.deadline { fill: var(--orange); }
.schedule { fill: var(--teal); }
.mark { flex: none; width: 1rem; height: 1rem; }

.chart { padding: .75rem 1rem; font-size: .8rem; }
.chart a, .hours { display: grid; grid-template-columns: 3.7rem 1fr; align-items: center; }
.chart a { padding: 2px 0; border-radius: 6px; color: var(--soft); text-decoration: none; }
.chart a span { white-space: nowrap; }
.chart b { color: var(--text); }
.chart a:first-of-type :is(span, b), .chart a:hover :is(span, b) { color: var(--accent); font-weight: 700; }
.hours svg { grid-column: 2; width: 100%; height: 18px; fill: var(--soft); font-size: .72rem; text-anchor: middle; }
.track { width: 100%; height: 28px; border-radius: 6px; background: var(--sunk); }
.track, .track svg { overflow: visible; }
.track path { stroke: var(--sunk); stroke-width: 2; paint-order: stroke; }
.hour { stroke: var(--line); }
.past { fill: var(--line); }
.now { stroke: var(--text); stroke-width: 2; }
.legend { display: flex; flex-wrap: wrap; justify-content: center; gap: .25rem .9rem; margin-top: .6rem; color: var(--soft); }
.legend span { display: flex; align-items: center; gap: .25rem; }

.day { margin-bottom: 1.25rem; }
.day h2 { display: flex; align-items: baseline; gap: .5rem; margin: 0 .25rem .5rem; }
.overdue h2, .overdue .time { color: var(--bad); }
.free { margin: -.25rem .25rem 0; color: var(--soft); font-size: .9rem; }
.timeline { padding-block: .4rem; }
.timeline li { position: relative; display: grid; grid-template-columns: 3.9rem 1rem 1fr; gap: .6rem; padding: .5rem 0; }
.timeline li:not(:last-child)::after {
  content: ""; position: absolute; top: 2rem; bottom: -.5rem; left: calc(5rem - 1px); border-left: 2px solid var(--line);
}
.timeline .mark { margin-top: .22rem; }
.timeline .rest { display: block; color: var(--soft); }
.timeline a { color: inherit; text-decoration-color: var(--edge); text-underline-offset: .2em; }
.time { padding-top: .1rem; color: var(--soft); font-size: .88rem; font-variant-numeric: tabular-nums; white-space: nowrap; }

@media (min-width: 48rem) {
  .week { grid-template-columns: 1fr 1fr; gap: 2rem; }
  .chart { position: sticky; top: 1rem; }
  .track { height: 38px; }
}
`;
