export * from "./schema/access.ts";
export * from "./schema/dialogue.ts";
export * from "./schema/items.ts";
export * from "./schema/keys.ts";
export * from "./schema/money.ts";
export * from "./schema/rules.ts";
export * from "./schema/runs.ts";
export * from "./schema/web.ts";
export { type Workspace, workspaces } from "./schema/workspaces.ts";
