import { nudgesAreComing } from "../attention/review.ts";
import { sleep } from "../clock/clock.ts";
import { type Core, requestJob } from "../core.ts";
import { isStorageFault } from "../db/open.ts";
import { SECOND } from "../time/units.ts";
import { inWorkspace, type Scope } from "../workspaces/scope.ts";
import type { Messenger, SendResult } from "./messenger.ts";
import { type Owed, reviewOwed } from "./owed.ts";
import { type ChatPace, createChatPace, createGate } from "./pacing.ts";
import { type Parcel, packParcel, remindersAreComing, settleParcel } from "./parcel.ts";
import { RANKS } from "./post.ts";

export interface Courier {
  /** Sends what the chat is owed, for as long as pacing allows, and arranges to come back for the rest. */
  deliver(workspaceId: number): Promise<void>;
  /** Whether a send is under way. */
  busy(): boolean;
  /** Lets the sends under way, and those about to start, finish. */
  stop(): Promise<void>;
}

interface Chat {
  pace: ChatPace;
  wakeAt?: number;
  cancelWake?: () => void;
}

export function startCourier(core: Core, messenger: Messenger): Courier {
  const { clock, log } = core;
  const stopping = new AbortController();
  const gate = createGate(clock);
  const chats = new Map<number, Chat>();
  const underWay = new Map<number, Promise<void>>();

  function chatOf(workspaceId: number): Chat {
    const chat = chats.get(workspaceId) ?? { pace: createChatPace(clock) };
    chats.set(workspaceId, chat);

    return chat;
  }

  function comeBack(workspaceId: number, ms: number, rank: number): void {
    const chat = chatOf(workspaceId);

    chat.cancelWake?.();
    chat.wakeAt = clock.monotonic() + ms;
    chat.cancelWake = clock.after(ms, () => {
      if (rank === 0) void deliver(workspaceId);
      else requestJob(core, { kind: "deliver", workspaceId, rank });
    });
  }

  /** What is owed, if the first of it may go now. */
  function ready(scope: Scope): Owed[] {
    const { id, state, isGroup } = scope.workspace;
    const all = reviewOwed(scope);
    const isGathering = all.some(({ row }) => row.kind === "nudge") && nudgesAreComing(scope);
    if (isGathering && !stopping.signal.aborted) comeBack(id, SECOND, RANKS.other);

    const owed = isGathering ? all.filter(({ row }) => row.kind !== "nudge") : all;
    const row = owed[0]?.row;
    if (!row || state !== "active" || stopping.signal.aborted) return [];
    if (row.kind === "missed" && remindersAreComing(scope)) return [];

    const wait = chatOf(id).pace.wait({ isReply: row.kind === "reply", isNew: isNew(row.payload), isGroup });
    if (wait > 0) comeBack(id, wait, row.rank);

    return wait > 0 ? [] : owed;
  }

  async function drain(workspaceId: number): Promise<void> {
    try {
      for (;;) {
        const next = inWorkspace(core, workspaceId, ready)?.[0];
        if (!next) return;

        const leaveGate = await gate(next.row.rank);

        // Packed only now, so that a Done pressed during the wait still counts.
        const parcel = inWorkspace(core, workspaceId, (scope) => packParcel(scope, ready(scope)));
        const result = parcel && (await messenger.send(parcel.address, parcel.payload));

        leaveGate();
        if (!parcel || !result) return;

        chatOf(workspaceId).pace.record(result, isNew(parcel.payload));
        await settle(workspaceId, parcel, result);
      }
    } catch (error) {
      log.error({ err: error, workspaceId }, "Delivery failed and will be tried again");
      if (!stopping.signal.aborted) comeBack(workspaceId, 5 * SECOND, 0);
    } finally {
      underWay.delete(workspaceId);
    }
  }

  /** Holds on to the result through a full disk, since forgetting it would send the message again. */
  async function settle(workspaceId: number, parcel: Parcel, result: SendResult): Promise<void> {
    for (;;) {
      try {
        inWorkspace(core, workspaceId, (scope) => settleParcel(scope, parcel, result));
        return;
      } catch (error) {
        if (!isStorageFault(error) || stopping.signal.aborted) throw error;

        await sleep(clock, SECOND, stopping.signal);
      }
    }
  }

  function deliver(workspaceId: number): Promise<void> {
    // The send under way looks again when it ends.
    if (underWay.has(workspaceId) || stopping.signal.aborted) return Promise.resolve();

    const drained = Promise.resolve(workspaceId).then(drain);
    underWay.set(workspaceId, drained);

    return drained;
  }

  core.signals.on("reply", (workspaceId) => {
    chats.get(workspaceId)?.pace.clearBackoff();
    void deliver(workspaceId);
  });

  return {
    deliver,
    busy: () => underWay.size > 0,

    async stop() {
      // What only waits for its chat's pace still goes out.
      const now = clock.monotonic();
      const lastCalls = [...chats].flatMap(([workspaceId, { pace, wakeAt = 0 }]) =>
        wakeAt > now && !pace.isFailing()
          ? sleep(clock, wakeAt - now + 5, stopping.signal).then(() => deliver(workspaceId))
          : [],
      );
      await Promise.race([Promise.all(lastCalls), sleep(clock, 5 * SECOND, stopping.signal)]);

      stopping.abort();
      await Promise.all(underWay.values());
      for (const chat of chats.values()) chat.cancelWake?.();
    },
  };
}

function isNew(payload: Parcel["payload"] | null): boolean {
  return payload?.type !== "edit" && payload?.type !== "buttons";
}
