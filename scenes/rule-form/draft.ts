import type { z } from "zod";
import type { Condition } from "../../src/db/shapes/condition.ts";
import type { RuleAction } from "../../src/db/shapes/rule-action.ts";
import type { Trigger } from "../../src/db/shapes/trigger.ts";
import { findItem } from "../../src/engine/changes/items.ts";
import type { Scope } from "../../src/engine/scope.ts";
import { hasMadeName } from "../../src/features/rules/describe.ts";
import type { saveRule } from "../../src/features/rules/operations.ts";
import type { CadencePage } from "../cadence.ts";

type Of<Type> = Extract<RuleAction, { type: Type }>;

/** An action stays in its page until it is complete, so the draft never holds half of one. */
export type ActionPage =
  | { name: "action" | "steps" | "tags" | "schedule" | "title" | "address" }
  | { name: "text"; action: Of<"notify" | "draft_email" | "webhook"> }
  | { name: "due"; action: Of<"create_task"> }
  | { name: "priority"; action: Of<"create_task"> | { type: "set_priority" } };

export type Page =
  | { name: "trigger" | "condition" | "name" | "preview" }
  | { name: "value"; field: string; offers: string[] }
  | CadencePage
  | ActionPage;

/** Only what the user has answered, so that saving an edit changes nothing else. */
export type Draft = z.output<typeof saveRule.input>;

export interface Form {
  draft: Draft;
  page: Page;
  /** Each page gone through and the draft as it was then, for Back. */
  behind: { draft: Draft; page: Page }[];
}

export type Merged = Draft & { trigger: Trigger; condition: Condition; timezone: string | null };

/** The draft laid over the rule that it edits. */
export function merged(scope: Scope, draft: Draft): Merged {
  const stored = draft.id === undefined ? undefined : findItem(scope, "rule", draft.id);

  return {
    // A name that the bot made is left out, to be made again for the changed rule.
    name: draft.name ?? (stored && !hasMadeName(stored) ? stored.name : undefined),
    trigger: draft.trigger ?? stored?.trigger ?? "task.created",
    condition: draft.condition ?? stored?.condition ?? {},
    action: draft.action ?? stored?.action,
    timing: draft.timing ?? (stored?.trigger === "cron" ? stored.timing : undefined),
    timezone: draft.timezone === undefined ? (stored?.timezone ?? null) : draft.timezone,
  };
}

export function moved(form: Form, page: Page, answered: Draft = {}): Form {
  // Back from a part leads to the preview, and no further.
  const earlier = form.page.name === "preview" ? [] : form.behind;

  return {
    draft: { ...form.draft, ...answered },
    page,
    behind: [...earlier, { draft: form.draft, page: form.page }],
  };
}
