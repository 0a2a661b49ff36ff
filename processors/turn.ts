import { eq } from "drizzle-orm";
import { every } from "../src/base/clock.ts";
import { wordingOf } from "../src/base/errors.ts";
import { inEnglish, phrase } from "../src/base/text/t.ts";
import { roundFor } from "../src/chat/assistant/prompt.ts";
import { toolSpecs } from "../src/chat/assistant/specs.ts";
import { searchedFor } from "../src/chat/assistant/toolbox.ts";
import { failTurn, needsCall, nextCall, performCall, recordCompletion } from "../src/chat/assistant/turns.ts";
import { isStorageFault } from "../src/db/open.ts";
import { type Turn, turns } from "../src/db/tables.ts";
import { PAGE_SIZE } from "../src/engine/cards/paging.ts";
import type { Core } from "../src/engine/core.ts";
import { metered } from "../src/engine/metering.ts";
import type { Messenger } from "../src/engine/outbox/messenger.ts";
import { patiently } from "../src/engine/patience.ts";
import type { Processors } from "../src/engine/queue/jobs.ts";
import { BY_MODEL, inWorkspace, type Scope } from "../src/engine/scope.ts";
import { searchFor } from "../src/features/notes/meaning.ts";
import { searchNotes } from "../src/features/notes/search.ts";
import { ModelError } from "../src/io/model/model.ts";
import { SECOND } from "../src/time/units.ts";
import type { ProcessorParts } from "./parts.ts";

interface TurnParts extends Pick<ProcessorParts, "model" | "stopping"> {
  messenger: Pick<Messenger, "showTyping">;
}

// Telegram shows that the bot is typing for this long, and a slow model takes far longer.
const TYPING_LASTS = 5 * SECOND;

/** Works through a chat's messages to the model in order, one stored step at a time. */
export function turnProcessor(core: Core, { model, messenger, stopping }: TurnParts): Processors["turn"] {
  async function advance(turn: Turn): Promise<void> {
    const { workspaceId } = turn;
    const commit = <Result>(work: (scope: Scope) => Result): Result | undefined =>
      inWorkspace(core, workspaceId, work, { ...turn, ...BY_MODEL });

    try {
      const call = nextCall(turn);
      if (call) {
        const search = await searchFor(core, workspaceId, searchedFor(turn, call));
        const hits = await searchNotes(core, workspaceId, search, { limit: PAGE_SIZE, offset: 0 });

        await patiently(() => commit((scope) => performCall(scope, turn, call, { ...search, hits })));
        return;
      }

      if (!model) throw new ModelError(phrase("No model is set up."));

      const chatId = commit(({ workspace }) => workspace.chatId);
      const round = await patiently(() => commit((scope) => roundFor(scope, turn)));
      if (!round || chatId === undefined) return;

      const { opened, messages, groups } = round;
      const showTyping = (): void => messenger.showTyping({ chatId, topicId: turn.topicId });
      showTyping();

      const tools = inEnglish(() => toolSpecs(core, groups));
      const completion = await metered(core, model, workspaceId)
        .complete(messages, { tools, needsCall: needsCall(opened) })
        .finally(every(core.clock, TYPING_LASTS, showTyping));
      commit((scope) => recordCompletion(scope, opened, completion));
    } catch (error) {
      if (isStorageFault(error)) throw error;

      core.log.warn({ err: error, workspaceId }, "A message to the model failed");
      const why = error instanceof ModelError ? wordingOf(error) : phrase("Something went wrong on my side.");
      commit((scope) => failTurn(scope, turn, why));
    }
  }

  return async ({ workspaceId }) => {
    let current: number | undefined;

    for (;;) {
      const turn = inWorkspace(core, workspaceId, (scope) =>
        scope.rows(turns).first(eq(turns.status, "waiting"), turns.id),
      );
      if (!turn || (stopping.aborted && turn.id !== current)) return;

      current = turn.id;
      await advance(turn);
    }
  };
}
