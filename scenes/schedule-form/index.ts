import { isCommand } from "../../bot/feature.ts";
import { receipt } from "../../src/engine/changes/hooks.ts";
import { editSchedule, newSchedule } from "../../src/features/schedules/actions.ts";
import { saveSchedule } from "../../src/features/schedules/operations.ts";
import type { FormKind } from "../form.ts";
import { afterPress, afterText } from "./answers.ts";
import { editing, type Form } from "./draft.ts";
import { drawPage } from "./pages.ts";

export const scheduleForm: FormKind<Form> = {
  name: "schedule",

  opening(ctx) {
    const data = ctx.callbackQuery?.data ?? "";
    const [id] = editSchedule.parse(data) ?? [];
    if (id) return editing(id);
    if (!newSchedule.parse(data) && !isCommand("new")(ctx)) return null;

    return { draft: { config: {}, reset: [] }, page: { name: "type" }, ahead: [], behind: [] };
  },

  draw: drawPage,
  afterPress,
  afterText,
  canGoBack: ({ behind }) => behind.length > 0,
  takesLinks: ({ page }) => page.name === "field",
  save: (scope, { draft }) => receipt(scope, saveSchedule(scope, draft)),
};
