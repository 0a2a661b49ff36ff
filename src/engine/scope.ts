import { type OwnedTable, type Rows, rowsOf, sharedRows } from "../db/rows.ts";
import { isErased } from "../db/schema/workspaces.ts";
import type { Chain } from "../db/shapes/trigger.ts";
import { type Workspace, workspaces } from "../db/tables.ts";
import { DEFAULT_DAY_PARTS, type TimeContext } from "../time/context.ts";
import type { Core } from "./core.ts";

export interface Origin {
  userId?: number | null | undefined;
  topicId?: number | null | undefined;
  saidAt?: number | undefined;
  via?: string | undefined;
}

/** One workspace at one moment, and the only way in which operations reach data. */
export interface Scope {
  core: Core;
  workspace: Workspace;
  userId: number | null;
  topicId: number | null;
  now: number;
  /** When the request was made. "In 20 minutes" counts from here, however late it is handled. */
  saidAt: number;
  /** The way in, such as the model or an API key, when that is no command or button. */
  via?: string | undefined;
  /** Set while a rule acts. That rule is the last of the chain. */
  chain?: Chain | undefined;
  rows<Table extends OwnedTable>(table: Table): Rows<Table>;
}

export function scopeFor(core: Core, workspace: Workspace, origin: Origin = {}): Scope {
  const now = core.clock.now();

  return {
    core,
    workspace,
    userId: origin.userId ?? null,
    topicId: origin.topicId ?? null,
    now,
    saidAt: origin.saidAt ?? now,
    via: origin.via,
    rows: (table) => rowsOf(core.db, table, workspace.id),
  };
}

/** Runs `work` in a transaction. Does nothing if the workspace has been erased meanwhile. */
export function inWorkspace<Result>(
  core: Core,
  workspaceId: number,
  work: (scope: Scope) => Result,
  origin?: Origin,
): Result | undefined {
  return core.transaction(() => within(core, workspaceId, work, origin));
}

/** The same, in a commit that it shares with others. */
export function inBatch<Result>(
  core: Core,
  workspaceId: number,
  work: (scope: Scope) => Result,
  origin?: Origin,
): Promise<Result | undefined> {
  return core.batch(() => within(core, workspaceId, work, origin));
}

function within<Result>(
  core: Core,
  workspaceId: number,
  work: (scope: Scope) => Result,
  origin?: Origin,
): Result | undefined {
  const workspace = sharedRows(core.db, workspaces).get(workspaceId);

  return workspace && !isErased(workspace) ? work(scopeFor(core, workspace, origin)) : undefined;
}

export function updateWorkspace(scope: Scope, patch: Partial<Omit<Workspace, "id">>): void {
  sharedRows(scope.core.db, workspaces).set(scope.workspace.id, patch);
  scope.workspace = { ...scope.workspace, ...patch };
}

export function zoneOf(scope: Scope, item?: { timezone?: string | null | undefined }): string {
  return item?.timezone ?? scope.workspace.timezone ?? "UTC";
}

/** For showing times, in the item's zone if it pins one. */
export function timeContext(scope: Scope, item?: { timezone?: string | null | undefined }): TimeContext {
  const { clock, dateOrder, dayParts } = scope.workspace.preferences;

  return {
    now: scope.now,
    zone: zoneOf(scope, item),
    clock,
    dateOrder,
    dayParts: { ...DEFAULT_DAY_PARTS, ...dayParts },
  };
}

/** For reading the times in a request. */
export function readingContext(scope: Scope, item?: { timezone?: string | null | undefined }): TimeContext {
  return { ...timeContext(scope, item), now: scope.saidAt };
}

/** A call over REST or MCP, which means just what it says and gets no receipt. */
export function isScript({ via }: Scope): boolean {
  return via?.startsWith("the API") ?? false;
}
