export const BASE_STYLES = `
:root {
  --page: #f4f4f8; --card: #fff; --sunk: #f1f1f6; --line: #e2e2ea; --edge: #8a8a9c;
  --text: #1b1b26; --soft: #5e5e70; --accent: #4f46e5; --on-colour: #fff;
  --good: #15803d; --good-wash: #e3f6e9; --bad: #c62828; --bad-wash: #fdeaea;
  --warn: #a15c00; --warn-wash: #fdf2dc; --busy-wash: #ecebfd; --teal: #0b8a8f; --orange: #d9560b;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #111118; --card: #1c1c26; --sunk: #262633; --line: #30303f; --edge: #74748a;
    --text: #ececf3; --soft: #a3a3b6; --accent: #a5a0ff; --on-colour: #14141c;
    --good: #5fd08a; --good-wash: #16301f; --bad: #ff8a85; --bad-wash: #3a1c1e;
    --warn: #f2bd5b; --warn-wash: #372b13; --busy-wash: #282651; --teal: #45cfd0; --orange: #ff9d5c;
  }
}
* { box-sizing: border-box; margin: 0; min-width: 0; }
body {
  background: var(--page); color: var(--text); overflow-wrap: anywhere;
  font: 1rem/1.45 system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif;
}
h1 { font-size: 1.5rem; line-height: 1.2; letter-spacing: -.02em; }
h2 { font-size: 1.06rem; line-height: 1.3; }
strong { font-weight: 600; }
small { display: block; color: var(--soft); font-size: .85rem; font-weight: 400; }
a { color: var(--accent); }
ol { padding: 0; list-style: none; }
kbd { padding: .1em .4em; border-radius: 6px; background: var(--busy-wash); color: var(--accent); font: inherit; }
summary { cursor: pointer; }
[id] { scroll-margin: 1rem 0 6rem; }
:focus-visible { outline: 3px solid var(--accent); outline-offset: 2px; }

.skip { position: absolute; top: -4rem; left: 1rem; padding: .6rem 1rem; background: var(--card); }
.skip:focus { top: .5rem; }
.top { background: var(--card); border-bottom: 1px solid var(--line); }
.top > div, main, footer { max-width: 62rem; margin: 0 auto; padding: 0 1rem; }
.top > div { display: flex; flex-wrap: wrap; align-items: center; column-gap: .75rem; }
.brand { display: flex; align-items: center; gap: .5rem; height: 3.25rem; font-weight: 700; font-size: 1.1rem; }
.whose { flex: 1; overflow: hidden; color: var(--soft); white-space: nowrap; text-overflow: ellipsis; }
.top form { margin: 0 -.75rem 0 auto; }
.top nav { display: flex; flex-wrap: wrap; order: 1; width: 100%; }
.top nav a {
  flex: auto; padding: .6rem .3rem; font-size: .9rem; white-space: nowrap; border-bottom: 3px solid transparent; outline-offset: -3px;
  color: var(--soft); font-weight: 600; text-align: center; text-decoration: none;
}
.top nav a[aria-current=page] { border-color: var(--accent); color: var(--accent); }
main { padding-top: 1.25rem; }
footer { padding-block: 2rem; color: var(--soft); font-size: .85rem; text-align: center; }
.narrow { max-width: 38rem; margin: 0 auto; }
.heading { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: .25rem 1rem; margin-bottom: 1rem; }
.heading p { color: var(--soft); font-size: .9rem; }
.back { display: inline-block; margin-top: -.75rem; padding: .6rem 0; text-decoration: none; }
.back::before { content: "‹ "; }
.card { padding: 1rem; border: 1px solid var(--line); border-radius: 14px; background: var(--card); }
.cards { display: grid; gap: .75rem; align-items: start; }
.empty, .entry { display: grid; gap: .75rem; justify-items: center; padding: 2rem 1.25rem; text-align: center; }
.empty p, .entry p { max-width: 28rem; color: var(--soft); }
.entry { width: calc(100% - 2rem); max-width: 24rem; margin-top: 16vh; }
.entry form, .entry button { width: 100%; }
.typed { display: grid; gap: .4rem; margin-bottom: 1rem; text-align: start; }
.typed li { padding: .5rem .7rem; border-radius: 10px; background: var(--sunk); white-space: pre-wrap; }

button, .button {
  display: inline-flex; align-items: center; justify-content: center; min-height: 2.75rem; padding: 0 .9rem;
  border: 1px solid transparent; border-radius: 10px; background: var(--sunk); color: var(--text);
  font: inherit; font-size: .9rem; font-weight: 600; white-space: nowrap; text-decoration: none; cursor: pointer;
}
button:hover, .button:hover { border-color: var(--edge); }
.primary { background: var(--accent); color: var(--on-colour); }
.quiet { background: none; color: var(--soft); font-weight: 400; }
.danger { background: none; color: var(--bad); }
.above .back { margin: 0; }
.above { display: flex; align-items: baseline; justify-content: space-between; margin-top: -.75rem; }
.actions { display: flex; flex-wrap: wrap; gap: .5rem; }

.good { --tone: var(--good); --wash: var(--good-wash); }
.bad { --tone: var(--bad); --wash: var(--bad-wash); }
.warn { --tone: var(--warn); --wash: var(--warn-wash); }
.busy { --tone: var(--accent); --wash: var(--busy-wash); }
.notice {
  display: flex; align-items: center; justify-content: space-between; gap: .75rem; margin-bottom: 1rem;
  padding: .6rem .75rem; border-radius: 10px; background: var(--wash); font-size: .93rem;
}
.notice form, .notice .button { flex: none; }
.notice button, .notice .button { background: var(--card); color: var(--tone); }
.card > .notice { margin: 0; }

@media (min-width: 48rem) {
  main { padding-top: 2rem; }
  .top nav { order: 0; width: auto; margin-left: 1rem; }
  .top nav a { padding: 1rem 1rem .85rem; font-size: 1rem; }
  .whose { flex: 0 1 auto; max-width: 12rem; }
  .cards { grid-template-columns: 1fr 1fr; gap: 1rem; }
}
`;
