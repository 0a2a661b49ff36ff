import { isCommand } from "../../bot/feature.ts";
import { editRule, newRule } from "../../src/features/rules/actions.ts";
import { ruleReceipt } from "../../src/features/rules/cards/rules.ts";
import { saveRule } from "../../src/features/rules/operations.ts";
import type { FormKind } from "../form.ts";
import { afterPress, afterText } from "./answers.ts";
import type { Form } from "./draft.ts";
import { drawPage } from "./pages.ts";

export const ruleForm: FormKind<Form> = {
  name: "rule",

  opening(ctx) {
    const data = ctx.callbackQuery?.data ?? "";
    const [id] = editRule.parse(data) ?? [];
    if (!id && !newRule.parse(data) && !isCommand("rule")(ctx)) return null;

    return { draft: { id }, page: { name: id ? "preview" : "trigger" }, behind: [] };
  },

  draw: drawPage,
  afterPress,
  afterText,
  canGoBack: ({ behind }) => behind.length > 0,
  takesLinks: ({ page }) => ["condition", "value", "text", "title", "steps", "address"].includes(page.name),
  save: (scope, { draft }) => ruleReceipt(scope, saveRule(scope, draft)),
};
