import type { MiddlewareFn } from "grammy";
import { describeImport } from "../../src/admin/imports/report.ts";
import { checkZone, storeLibrary } from "../../src/admin/imports/store.ts";
import { messageOf, UserError } from "../../src/base/errors.ts";
import { LIMITS } from "../../src/base/limits.ts";
import { message } from "../../src/base/text/message.ts";
import { replaceProgress, reply } from "../../src/engine/outbox/post.ts";
import { inWorkspace, timeContext } from "../../src/engine/scope.ts";
import { parseOffThread } from "../../src/io/parsing/pool.ts";
import { readRequest } from "../../src/language/index.ts";
import { SECOND } from "../../src/time/units.ts";
import type { BotContext, BotParts } from "../context.ts";
import { download } from "../download.ts";

const IMPORTABLE = /\.(opml|xml|csv|tsv|txt|ics|ical|html?|md|markdown|zip|textpack)$/i;
// Other apps export these too, so whoever sends one may think that it was imported.
const OTHER_DATA = /\.(jsonl?|enex|jex|vcs|xlsx?|ods|numbers|bear2bk|t?gz|tar|7z|rar)$/i;
const ONLY_KEPT =
  "Nothing was imported: I found no calendar, Markdown notes, or list of links, feeds or tasks that I can read in that file.";
const PROGRESS_EVERY = 2 * SECOND;

export function isImportable(name: string): boolean {
  return IMPORTABLE.test(name);
}

/** A file of feeds, bookmarks, notes, tasks or events is imported. Any other goes on, to be kept as it is. */
export function imports({ core, link }: BotParts): MiddlewareFn<BotContext> {
  return async (ctx, next) => {
    const file = ctx.message?.document;
    const name = file?.file_name ?? "";
    if (!(isImportable(name) || OTHER_DATA.test(name)) || ctx.said.command !== null) return next();

    // With "remind me to send this", the file belongs to the reminder.
    const scope = ctx.scope();
    const caption = readRequest(ctx.said.text, timeContext(scope));
    if (caption.kind !== "notRequest" && caption.cued) return next();

    const keepOnly = (): Promise<void> => {
      ctx.commit((chat) => chat.say(message(ONLY_KEPT)));
      return next();
    };
    if (!isImportable(name)) return keepOnly();

    if ((file?.file_size ?? 0) > LIMITS.downloadBytes) {
      throw new UserError(
        "Telegram gives a bot no file over 20 MB, so nothing was imported. Split it, or send /note with it to keep it as it is.",
      );
    }

    const bytes = await download(ctx, link, "file");
    const library = await parseOffThread("library", { name, bytes, context: timeContext(scope) }).catch(
      (error: unknown) => {
        throw new UserError(`${messageOf(error)} Nothing was imported.`);
      },
    );
    if (!library && /^tickler.*\.zip$/i.test(name)) {
      throw new UserError(
        "That is an export of my own, so nothing was imported. Whoever runs me can load it with “tickler import”.",
      );
    }
    if (!library) return keepOnly();

    checkZone(library, scope.workspace);

    const { id: workspaceId } = scope.workspace;
    const progressId =
      inWorkspace(core, workspaceId, (now) => reply(now, message(`⏳ Importing: ${library.kind}…`)), scope) ??
      0;
    let shownAt = core.clock.monotonic();

    const report = await storeLibrary(
      core,
      { workspaceId, topicId: scope.topicId },
      library,
      (done, total) => {
        if (core.clock.monotonic() - shownAt < PROGRESS_EVERY) return;

        shownAt = core.clock.monotonic();
        inWorkspace(core, workspaceId, (now) =>
          replaceProgress(now, progressId, message(`⏳ Importing: ${done} of ${total}…`)),
        );
      },
    );

    ctx.commit((chat) => replaceProgress(chat, progressId, message(`📥 ${describeImport(report)}`)));
  };
}
