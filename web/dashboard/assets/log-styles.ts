export const LOG_STYLES = `
.log { display: grid; gap: .75rem; }
.log .card { display: grid; gap: .5rem; }
.log .heading { margin: 0; }
.months { display: grid; grid-template-columns: 2.75rem 1fr 2.75rem; align-items: center; text-align: center; }
.months h2 { grid-column: 2; }
.calendar { width: 100%; border-spacing: 3px; table-layout: fixed; text-align: center; }
.calendar th { color: var(--soft); font-size: .75rem; font-weight: 400; }
.calendar td { height: 3.1rem; padding: .15rem 0; border-radius: 8px; background: var(--wash); font-size: .8rem; vertical-align: top; }
.calendar td[aria-current] { outline: 2px solid var(--text); outline-offset: -2px; }
.calendar a { display: block; min-height: 2.75rem; color: inherit; text-decoration: none; }
.calendar b { display: block; color: var(--tone); font-size: .85rem; line-height: 1.1; }
.idle { --tone: var(--soft); --wash: var(--sunk); }
.key { display: flex; flex-wrap: wrap; gap: 0 .9rem; color: var(--soft); font-size: .85rem; }
.key b, .times b { color: var(--tone); }
.times li { display: grid; grid-template-columns: 1.25rem 1fr auto; align-items: center; gap: .4rem; padding: .3rem 0; }
.times small { font-size: .9rem; }
.counts { display: grid; grid-template-columns: repeat(3, 1fr); gap: .5rem; align-items: end; }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
`;
