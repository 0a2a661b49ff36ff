import { join } from "node:path";
import { InputFile } from "grammy";
import { describeContents } from "../../src/admin/archive/counts.ts";
import { exportOffThread } from "../../src/admin/archive/export/thread.ts";
import { withIncoming } from "../../src/admin/archive/incoming.ts";
import { lastExpiry, listBackups } from "../../src/admin/backups/folder.ts";
import { forgetWorkspace } from "../../src/admin/forget/forget.ts";
import { UserError, wordingOf } from "../../src/base/errors.ts";
import { type Message, message } from "../../src/base/text/message.ts";
import { bold, lines, paragraphs } from "../../src/base/text/rich.ts";
import { mapText, phrase, t, type Wording } from "../../src/base/text/t.ts";
import { confirmForget } from "../../src/chat/actions.ts";
import { AccessError, requireInvited } from "../../src/engine/access/guests.ts";
import { closeCard } from "../../src/engine/cards/actions.ts";
import { reply } from "../../src/engine/outbox/post.ts";
import { type Scope, scopeFor, timeContext, zoneOf } from "../../src/engine/scope.ts";
import { formatDay } from "../../src/language/format.ts";
import { localDate } from "../../src/time/local.ts";
import { MINUTE } from "../../src/time/units.ts";
import { createApi, failureOf } from "../api.ts";
import type { BotContext, BotParts } from "../context.ts";
import { Feature } from "../feature.ts";

const UPLOAD_TIME = 10 * MINUTE;

export function data(parts: BotParts): Feature {
  const { core, dataDir, defaultTimezone } = parts;

  return new Feature()
    .onCommand("forget", (chat, _text, ctx) => {
      requireKeeper(chat, ctx);
      chat.say(forgetQuestion(chat));
    })
    .onPress(confirmForget, (chat, [workspaceId], ctx) => {
      requireKeeper(chat, ctx);
      if (workspaceId !== chat.workspace.id) {
        throw new UserError(
          phrase("That button is out of date, so I erased nothing. Send /forget to start again."),
        );
      }

      const receipt = forgetReceipt(chat, dataDir);
      const fresh = forgetWorkspace(chat, defaultTimezone ?? null);

      reply(scopeFor(core, fresh, chat), receipt, ctx.callbackQuery?.message?.message_id);
    })
    .onSlowCommand("export", (ctx) => withIncoming(dataDir, (folder) => sendExport(parts, ctx, folder)));
}

/** A group's keeper is the person who added the bot to it. */
function requireKeeper({ workspace }: Scope, { user }: BotContext): void {
  if (workspace.isGroup && user?.role !== "owner" && user?.id !== workspace.keeperId) {
    throw new AccessError(
      phrase("Only the bot's owner, or the person who brought me here, can erase this group's data."),
    );
  }
}

function forgetQuestion({ workspace }: Scope): Message {
  return message(
    lines(
      bold(t("Erase everything I keep for this chat?")),
      t(
        "Its reminders, tasks, schedules, rules, notes, feeds, calendars, charges, episodes with their audio, history and settings go. Its podcast addresses, API keys and sign-ins stop working. There is no Undo. To keep a copy, send /export before you erase.",
      ),
      workspace.isGroup
        ? t("I also forget who is in this group.")
        : t("Your groups keep their own items. Those that you have left lose your name too."),
    ),
    [confirmForget.button(t("Erase everything"), workspace.id), closeCard.button(t("Keep"))],
  );
}

function forgetReceipt(scope: Scope, dataDir: string): Message {
  const last = lastExpiry(dataDir, scope.now);
  const hasOthers = listBackups(dataDir).some(({ kind }) => kind === null);
  const backups = last
    ? t("The last of my backups that holds it expires {day}.", { day: formatDay(last, timeContext(scope)) })
    : t("None of my backups holds it.");

  return message(
    lines(
      t("🗑 This chat's data is erased, and nothing more will ring."),
      backups,
      hasOthers && t("The bot's owner keeps other copies, which may hold it and which I do not delete."),
      t("The messages above stay in Telegram until you delete them."),
    ),
  );
}

/** A file cannot wait in the outbox, so it is sent at once, and a failure is reported instead of retried. */
async function sendExport({ core, link }: BotParts, ctx: BotContext, folder: string): Promise<void> {
  const scope = ctx.scope();
  requireInvited(scope);

  const { chatId } = scope.workspace;
  const command = `tickler export --chat ${chatId}`;
  const target = join(folder, `tickler-${localDate(scope.now, zoneOf(scope))}.zip`);
  const failed = (cause: Wording): never => {
    throw new UserError(
      phrase("I could not send the export ({cause}). Your data is untouched; send /export again.", {
        cause: mapText(cause, core.redact),
      }),
    );
  };

  const { counts, lacksAudio, isTooLarge } = await exportOffThread({
    database: core.db.$client.name,
    audioFolder: core.audio.folder,
    chatId,
    now: scope.now,
    target,
    mostBytes: core.audio.uploadBytes,
    isForChat: true,
  }).catch((error: unknown) => failed(wordingOf(error)));

  if (isTooLarge) {
    throw new UserError(
      phrase(
        "The export is larger than Telegram lets me send. The bot's owner can make it, at any size, with: {command}",
        { command },
      ),
    );
  }

  const { text: caption } = paragraphs(
    t("📦 {contents}, with their history. “tickler import” reads it back.", {
      contents: describeContents(counts),
    }),
    counts.calendar + counts.rule > 0 &&
      t(
        "The address of any calendar or webhook is secret and is left out. After an import, I ask for it again.",
      ),
    lacksAudio &&
      t(
        "The episodes' scripts are in it, but their audio is more than Telegram lets me send. The bot's owner can export that too with: {command}",
        { command },
      ),
  );

  await createApi(link, UPLOAD_TIME)
    .sendDocument(chatId, new InputFile(target), { caption, message_thread_id: scope.topicId ?? undefined })
    .catch((error: unknown) => failed(failureOf(error)));
}
