export const WEEK_STYLES = `
.week { display: grid; gap: 1.25rem; align-items: start; }
.reminder { fill: var(--accent); }
.deadline { fill: var(--orange); }
.schedule { fill: var(--teal); }
.event { fill: var(--edge); }
.track .event { stroke: var(--edge); stroke-width: 6; stroke-linecap: round; }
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

.quick { display: grid; gap: .5rem; margin-bottom: 1.25rem; padding: .75rem; }
.quick .line { display: flex; gap: .5rem; }
.quick .line input {
  flex: 1; padding: 0 .7rem; border: 1px solid var(--edge); border-radius: 10px;
  background: var(--card); color: inherit; font: inherit; outline-offset: 0;
}
.quick .line button { flex: none; }
.quick noscript { margin-left: auto; }
.quick .chips label { min-height: 2.25rem; }
#preview:empty { margin-top: -.5rem; }
.quick:has(#preview:empty) { padding-bottom: .5rem; }
.preview { display: grid; gap: .5rem; padding: .6rem .75rem; border-radius: 10px; background: var(--wash); }
.preview button { background: var(--card); color: var(--tone); white-space: normal; }
:is(.preview:not(.bad), .receipt) p:first-child { font-weight: 600; }
.receipt { flex-wrap: wrap; align-items: start; outline: 0; scroll-margin-top: 14rem; }
.receipt .facts { flex: 1 1 11rem; align-self: center; }
.receipt form { max-width: 100%; }

.day { margin-bottom: 1.25rem; }
.day header { display: flex; align-items: center; justify-content: space-between; gap: .5rem; margin: 0 .25rem .5rem; }
.day h2 { display: flex; align-items: baseline; gap: .5rem; }
.overdue h2, .overdue .time { color: var(--bad); }
.free { margin: -.25rem .25rem 0; color: var(--soft); font-size: .9rem; }
.timeline { padding: 0; overflow: hidden; }
.timeline li { display: grid; grid-template-columns: 1fr auto; }
.timeline li + li { border-top: 1px solid var(--line); }
.timeline li:has(:checked), .day:has(.all :checked) li:has(.tick) { background: var(--busy-wash); }
.what { display: grid; grid-template-columns: 3.9rem 1rem 1fr; gap: .5rem; padding: .65rem 0 .65rem .9rem; }
.timeline .mark { margin-top: .22rem; }
.timeline .rest { padding: .65rem .9rem; color: var(--soft); }
.timeline :is(.what, .rest) a { color: inherit; text-decoration-color: var(--edge); text-underline-offset: .2em; }
.time { padding-top: .1rem; color: var(--soft); font-size: .88rem; font-variant-numeric: tabular-nums; white-space: nowrap; }

.tick { display: grid; place-items: center; width: 3rem; height: 2.9rem; cursor: pointer; }
.all {
  display: flex; flex: none; align-items: center; gap: .5rem; margin-block: -.6rem; padding: .7rem .7rem .7rem 0;
  color: var(--soft); font-size: .85rem; cursor: pointer;
}
.tick input, .all input { width: 1.2rem; height: 1.2rem; accent-color: var(--accent); }
.verbs { display: flex; flex-wrap: wrap; grid-column: 1 / -1; margin-top: -.7rem; padding: 0 .3rem; }
.verbs button {
  padding: 0 .6rem; background: none; color: var(--accent); font-size: .85rem; font-weight: 500; outline-offset: -3px;
}
.verbs [value=done] { color: var(--good); font-weight: 600; }
.timeline .what .edit:not(:hover) { text-decoration: none; }
.edit::after { content: "\\a0✎"; color: var(--accent); font-weight: 400; }

.selection {
  position: sticky; bottom: .5rem; max-width: 38rem; margin: 1rem auto 0; padding: 0 .5rem .5rem;
  border: 1px solid var(--edge); border-radius: 14px; background: var(--card); box-shadow: 0 4px 24px #0004;
}
main:not(:has([form=selection]:checked)) .selection, .selection [hidden] { display: none; }
.selection p { display: flex; align-items: center; padding: .4rem 0 .4rem .4rem; font-weight: 600; }
#selected { flex: 1; }
.selection .actions { gap: .3rem; }
.selection .actions button { flex: auto; padding: 0 .4rem; font-size: .85rem; }
.selection [value=done] { background: var(--good); color: var(--on-colour); }
.timeline :is(input, button, a), .all input { scroll-margin-bottom: 8rem; }

@media (min-width: 48rem) {
  .week { grid-template-columns: 5fr 6fr; gap: 2rem; }
  .chart { position: sticky; top: 1rem; }
  .track { height: 38px; }
}
`;
