import { z } from "zod";
import { UserError } from "../../../base/errors.ts";
import type { Message } from "../../../base/text/message.ts";
import type { Part } from "../../../base/text/rich.ts";
import type { Turn } from "../../../db/tables.ts";
import type { AnyChange } from "../../../engine/changes/change.ts";
import { receipt } from "../../../engine/changes/hooks.ts";
import type { Core } from "../../../engine/core.ts";
import { parseInput } from "../../../engine/operation.ts";
import type { Scope } from "../../../engine/scope.ts";
import type { Hits, Search } from "../../../features/notes/search.ts";

export type Args = Record<string, unknown>;

export interface ToolOutcome {
  /** For the model, and so in English. */
  result: unknown;
  /** For the user: a receipt or a question. */
  card?: Message;
  /** For the user too, but it changed nothing. */
  shown?: Message | undefined;
  /** The operation has told the user itself. */
  answered?: boolean;
  /** The result holds text that someone other than the user wrote. */
  outsideText?: boolean;
}

/** A search of the notes, made before the call's transaction began. */
export type Searched = Search & { hits: Hits };

/** What a tool may know of the turn that calls it. */
export type Caller = Pick<Turn, "quoted" | "readOutsideText"> & { searched?: Searched | undefined };

export interface Caution {
  verb: "delete" | "fetch" | "add" | "change" | "enable" | "disable" | "run";
  what: string;
  details?: Part;
  /** Why to ask even in a turn that has read no outside text. */
  always?: string | undefined;
}

export interface Tool {
  name: string;
  describe(core: Core): string;
  input: z.ZodObject;
  /** The part of `input` that the model reads, if not all of it. */
  offered?: z.ZodObject;
  run(scope: Scope, args: Args, caller: Caller): ToolOutcome;
  /** What to ask before this call runs in a turn that has read outside text. */
  caution(scope: Scope, args: Args): Caution | null;
}

export const toolId = z.coerce.number().int().positive().optional();

export function defineTool<Input extends z.ZodObject>(tool: {
  name: string;
  describe(core: Core): string;
  input: Input;
  run(scope: Scope, args: z.output<Input>, caller: Caller): ToolOutcome;
  /** What to call an item when asking whether to delete it. */
  nameOf(scope: Scope, id: number): string;
  /** The addresses that the call would have the bot fetch. */
  fetches?(args: z.output<Input>): string | undefined;
  /** Replaces the default, which asks only before deleting and fetching. */
  caution?(scope: Scope, args: z.output<Input>): Caution | null;
}): Tool {
  return {
    ...tool,
    run: (scope, args, caller) => tool.run(scope, parseInput(tool.input, args), caller),

    caution(scope, args) {
      if (tool.caution) return tool.caution(scope, parseInput(tool.input, args));
      if (args.action === "delete")
        return { verb: "delete", what: tool.nameOf(scope, required(parseInput(toolId, args.id))) };

      const what = tool.fetches?.(parseInput(tool.input, args));
      return what ? { verb: "fetch", what } : null;
    },
  };
}

export function required(id: number | undefined): number {
  if (id === undefined) throw new UserError("This action needs an id. Find it with list or search first.");

  return id;
}

export function confirmed(scope: Scope, change: AnyChange, stored: unknown): ToolOutcome & { card: Message } {
  return {
    card: receipt(scope, change),
    result: change.item.deletedAt ? { outcome: "deleted" } : { outcome: change.outcome, stored },
  };
}

export function asked(card: Message): ToolOutcome {
  return {
    card,
    result: "The user has been asked, and their answer finishes it. Do nothing more about it in this turn.",
  };
}
