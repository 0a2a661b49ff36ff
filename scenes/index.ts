import { conversations } from "@grammyjs/conversations";
import { Composer } from "grammy";
import type { BotContext } from "../bot/context.ts";
import { isCommand } from "../bot/feature.ts";
import { t } from "../src/base/text/t.ts";
import { dropHeldUpdates } from "../src/engine/inbox/updates.ts";
import { cancelQuestion, stopListening } from "../src/engine/questions/question.ts";
import { formOpener, formScene, type SceneContext } from "./form.ts";
import { ruleForm } from "./rule-form/index.ts";
import { scheduleForm } from "./schedule-form/index.ts";
import { formStorage } from "./storage.ts";

export function forms(): Composer<BotContext> {
  const composer = new Composer<SceneContext>();

  composer.use(conversations({ storage: formStorage }));
  composer.filter(isCommand("cancel"), cancel);
  composer.use(formScene(scheduleForm), formScene(ruleForm));
  composer.use(formOpener(scheduleForm), formOpener(ruleForm));

  // Its first middleware adds what the others need to the context.
  return composer as unknown as Composer<BotContext>;
}

async function cancel(ctx: SceneContext): Promise<void> {
  const hadForm = Object.values(ctx.conversation.active()).some((count) => count > 0);
  await ctx.conversation.exitAll();

  ctx.commit((chat) => {
    const hadQuestion = hadForm ? stopListening(chat) : cancelQuestion(chat);
    const hadRequest = dropHeldUpdates(chat.core, chat.workspace.chatId);

    chat.say(
      hadForm || hadQuestion || hadRequest
        ? t("Cancelled. Nothing was changed.")
        : t("There is nothing to cancel. /undo takes back your last change."),
    );
  });
}
