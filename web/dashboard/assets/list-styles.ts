export const LIST_STYLES = `
.in-line { display: flex; align-items: end; gap: .5rem; max-width: 38rem; margin-top: 1.25rem; }
.card .in-line { margin: 0; }
.in-line .field { flex: 1; }
.in-line button, .entries .quiet { flex: none; }
.entries li { display: flex; border-top: 1px solid var(--line); scroll-margin-top: 40vh; }
.entries .list-item {
  flex: 1; justify-content: start; gap: .7rem; padding: .3rem .2rem; background: none;
  font-size: 1rem; font-weight: 400; text-align: start; white-space: normal;
}
.entries .list-item::before {
  content: ""; flex: none; width: 1.3rem; height: 1.3rem; border: 2px solid var(--edge); border-radius: 6px;
  font-size: .85rem; line-height: 1.1rem; text-align: center;
}
.entries [aria-checked=true]::before { content: "✓"; border-color: var(--accent); background: var(--accent); color: var(--on-colour); }
.entries [aria-checked=true] bdi { color: var(--soft); text-decoration: line-through; }
`;
