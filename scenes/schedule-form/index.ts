import {
  type Conversation,
  type ConversationFlavor,
  conversations,
  createConversation,
} from "@grammyjs/conversations";
import { Composer, type Context } from "grammy";
import type { BotContext } from "../../bot/context.ts";
import { isCommand, isPlainMessage } from "../../bot/feature.ts";
import { editSchedule, newSchedule } from "../../src/cards/actions.ts";
import { receipt } from "../../src/cards/receipts.ts";
import { UserError } from "../../src/errors.ts";
import { dropHeldUpdates } from "../../src/inbox/updates.ts";
import { linkIn } from "../../src/notes/content.ts";
import { stopListening } from "../../src/questions/question.ts";
import { saveSchedule } from "../../src/schedules/operations.ts";
import { message } from "../../src/text/message.ts";
import { HOUR } from "../../src/time/units.ts";
import { formStorage } from "../storage.ts";
import { afterPress, afterText } from "./answers.ts";
import type { Form } from "./draft.ts";
import { drawPage, formPress } from "./pages.ts";

type SceneContext = ConversationFlavor<BotContext>;

const SCENE = "schedule";

// A form left open longer than this no longer takes typed text for an answer. Its buttons go on working.
const LISTENS_FOR = HOUR;

/** It never calls Telegram itself, so its stored replay can hold neither a token nor a repeatable effect. */
async function scheduleScene(
  conversation: Conversation<SceneContext, Context>,
  _ctx: Context,
  opening: Form,
): Promise<void> {
  let form = opening;

  for (;;) {
    await conversation.wait();

    const outcome = await conversation.external((ctx) => advance(ctx, form));
    if (outcome === "closed") return;

    form = outcome === "notForTheForm" ? await conversation.skip({ next: true }) : outcome;
  }
}

async function advance(ctx: BotContext, form: Form): Promise<Form | "closed" | "notForTheForm"> {
  const scope = ctx.scope();
  const [drawnBy, value] = formPress.parse(ctx.callbackQuery?.data ?? "") ?? [];
  const pressed = drawnBy === form.drawnBy ? value : undefined;

  if (pressed === "save" || pressed === "cancel") {
    ctx.commit((chat) =>
      chat.show(
        pressed === "save"
          ? receipt(chat, saveSchedule(chat, form.draft))
          : message("Cancelled. Nothing was changed."),
      ),
    );
    return "closed";
  }

  const typed =
    isPlainMessage(ctx) &&
    ctx.said.text !== "" &&
    scope.topicId === form.topicId &&
    scope.saidAt - form.drawnAt < LISTENS_FOR;

  // Only a field can want an address, so on any other page a link is one to save.
  if (typed && form.page.name !== "field" && linkIn(ctx.said.text)) return "notForTheForm";

  try {
    const next =
      pressed === undefined
        ? typed && (await afterText(scope, form, ctx.said.text))
        : afterPress(scope, form, pressed);

    return next ? shown(ctx, next) : "notForTheForm";
  } catch (error) {
    if (!(error instanceof UserError)) throw error;

    ctx.commit((chat) => chat.say(message(`⚠️ ${error.message}`)));
    return form;
  }
}

function shown(ctx: BotContext, form: Pick<Form, "draft" | "page" | "ahead" | "behind">): Form {
  const { now, topicId } = ctx.scope();
  const drawn = { ...form, drawnBy: ctx.storedId, drawnAt: now, topicId };

  ctx.commit((chat) => {
    stopListening(chat);
    chat.show(drawPage(chat, drawn));
  });

  return drawn;
}

async function open(ctx: SceneContext, id?: number): Promise<void> {
  const form = shown(ctx, {
    draft: { id, config: {}, reset: [] },
    page: { name: id ? "preview" : "type" },
    ahead: [],
    behind: [],
  });

  await ctx.conversation.exitAll();
  await ctx.conversation.enter(SCENE, form);
}

async function cancel(ctx: SceneContext): Promise<void> {
  const hadForm = ctx.conversation.active(SCENE) > 0;
  await ctx.conversation.exitAll();

  ctx.commit((chat) => {
    const hadQuestion = stopListening(chat);
    const hadRequest = dropHeldUpdates(chat.core, chat.workspace.chatId);

    chat.say(
      message(
        hadForm || hadQuestion || hadRequest
          ? "Cancelled. Nothing was changed."
          : "There is nothing to cancel. /undo takes back your last change.",
      ),
    );
  });
}

export function scheduleForm(): Composer<BotContext> {
  const composer = new Composer<SceneContext>();

  composer.use(conversations({ storage: formStorage }));
  composer.filter(isCommand("cancel"), cancel);
  composer.use(createConversation(scheduleScene, SCENE));

  composer.use((ctx, next) => {
    const data = ctx.callbackQuery?.data ?? "";
    const [id] = editSchedule.parse(data) ?? [];

    return id || newSchedule.parse(data) || isCommand("new")(ctx) ? open(ctx, id) : next();
  });

  // Its first middleware adds what the others need to the context.
  return composer as unknown as Composer<BotContext>;
}
