import { sleep } from "../../base/clock.ts";
import { isStorageFault } from "../../db/open.ts";
import { SECOND } from "../../time/units.ts";
import type { Core } from "../core.ts";
import type { Owed } from "../features.ts";
import { inBatch, type Scope } from "../scope.ts";
import { createGate, type Ticket } from "./gate.ts";
import type { Messenger, SendResult } from "./messenger.ts";
import { reviewOwed } from "./owed.ts";
import { type ChatPace, createChatPace, type Traffic } from "./pacing.ts";
import { type Parcel, packParcel, settleParcel } from "./parcel.ts";
import { RANKS, requestDelivery } from "./post.ts";
import { retryHeldChat, wasRefused } from "./refusals.ts";

export interface Courier {
  /** Starts to send what the chat is owed, as fast as pacing allows. */
  deliver(workspaceId: number, rank: number): void;
  /** Whether a send is under way. */
  busy(): boolean;
  /** Lets the sends under way, and those about to start, finish. */
  stop(): Promise<void>;
}

/** A chat has two, so that no message waits for an upload, or for one that keeps failing. */
interface Lane {
  workspaceId: number;
  carries: "words" | "audio";
  traffic: Traffic;
  pace: ChatPace;
  /** Something has been owed since the lane last looked. */
  hasNews: boolean;
  /** Set while it waits at the gate. */
  waitsAs?: { rank: number; giveUp(): void } | undefined;
  ticket?: Ticket | undefined;
  wakeAt?: number;
  cancelWake?: (() => void) | undefined;
}

/** What a look at the outbox gave: a message to send, or the rank to wait with. */
type Next = Parcel | number | undefined;

export function startCourier(core: Core, messenger: Messenger, perSecond: number): Courier {
  const { clock, log } = core;
  const stopping = new AbortController();
  const gate = createGate(clock, perSecond);
  const lanes = { words: new Map<number, Lane>(), audio: new Map<number, Lane>() };
  const underWay = new Map<Lane, Promise<void>>();

  function laneOf(workspaceId: number, carries: Lane["carries"]): Lane {
    const known = lanes[carries].get(workspaceId);
    if (known) return known;

    const traffic = lanes.words.get(workspaceId)?.traffic ?? { sent: [], drainedAt: 0 };
    const lane = { workspaceId, carries, traffic, pace: createChatPace(clock, traffic), hasNews: false };
    lanes[carries].set(workspaceId, lane);

    return lane;
  }

  function comeBack(lane: Lane, ms: number, rank: number): void {
    lane.cancelWake?.();
    lane.wakeAt = clock.monotonic() + ms;
    lane.cancelWake = clock.after(ms, () =>
      rank === RANKS.reply ? drive(lane) : requestDelivery(core, lane.workspaceId, rank),
    );
  }

  /** What is owed in this lane, if the first of it may go now. */
  function ready(scope: Scope, lane: Lane): Owed[] {
    retryHeldChat(scope);

    const { id, state, isGroup } = scope.workspace;
    if (state !== "active" || stopping.signal.aborted) return [];

    // A held nudge may join another's message early, unless Telegram refused it and its retry is not due.
    const all = reviewOwed(scope).filter(({ row }) => !wasRefused(row) || (row.notBefore ?? 0) <= scope.now);
    const has = (kind: Owed["row"]["kind"]): boolean => all.some(({ row }) => row.kind === kind);
    const kinds = lane.carries === "words" ? [...new Set(all.map(({ row }) => row.kind))] : [];
    const gathering = kinds.filter((kind) => core.features.messages[kind].isGathering?.(scope));

    if (gathering.length > 0) comeBack(lane, SECOND, RANKS.other);
    // An episode follows the list of its stories.
    if (lane.carries === "words" && has("audio") && !has("stories")) drive(laneOf(id, "audio"));

    const owed = all.filter(
      ({ row }) => (row.kind === "audio") === (lane.carries === "audio") && !gathering.includes(row.kind),
    );
    const row = owed[0]?.row;
    if (!row) return [];

    const wait = lane.pace.wait({ isReply: row.kind === "reply", isNew: isNew(row.payload), isGroup });
    if (wait > 0) comeBack(lane, wait, row.rank);

    return wait > 0 ? [] : owed;
  }

  /** Packs only with a ticket in hand, so that a Done pressed during the wait still counts. */
  function look(scope: Scope, lane: Lane): Next {
    lane.hasNews = false;

    const owed = ready(scope, lane);
    const rank = owed[0]?.row.rank;
    if (rank === undefined) return undefined;

    lane.ticket ??= gate.tryEnter(rank);
    return lane.ticket ? (packParcel(scope, owed) ?? undefined) : rank;
  }

  function leaveGate(lane: Lane, sent: boolean): void {
    lane.ticket?.(sent);
    lane.ticket = undefined;
  }

  /** Ends with no ticket if something more urgent turns up for this chat. */
  function waitAtGate(lane: Lane, rank: number): Promise<void> {
    return new Promise<void>((resolve) => {
      const waitsAs = { rank, giveUp: resolve };
      lane.waitsAs = waitsAs;

      void gate.enter(rank).then((ticket) => {
        if (lane.waitsAs !== waitsAs) return ticket(false);

        lane.ticket = ticket;
        resolve();
      });
    }).finally(() => {
      lane.waitsAs = undefined;
    });
  }

  async function drain(lane: Lane): Promise<void> {
    const { workspaceId } = lane;

    function lookAgain(): Promise<Next> {
      lane.hasNews = false;

      return inBatch(core, workspaceId, (scope) => look(scope, lane));
    }

    try {
      for (let next = await lookAgain(); next !== undefined || lane.hasNews; ) {
        if (typeof next === "object") {
          const parcel = next;
          const result = await messenger.send(parcel.address, parcel.payload);

          leaveGate(lane, true);
          lane.pace.record(result, isNew(parcel.payload));
          next = await settle(lane, parcel, result);
        } else {
          if (next !== undefined && !lane.hasNews) await waitAtGate(lane, next);
          next = await lookAgain();
        }
      }
    } catch (error) {
      log.error({ err: error, workspaceId }, "Delivery failed and will be tried again");
      if (!stopping.signal.aborted) comeBack(lane, 5 * SECOND, RANKS.reply);
    } finally {
      leaveGate(lane, false);
      underWay.delete(lane);
    }
  }

  /** Holds on to the result through a full disk, since forgetting it would send the message again. */
  async function settle(lane: Lane, parcel: Parcel, result: SendResult): Promise<Next> {
    for (;;) {
      try {
        return await inBatch(core, lane.workspaceId, (scope) => {
          settleParcel(scope, parcel, result);

          // A message that cannot be packed must not undo the record of one that was sent.
          try {
            return core.transaction(() => look(scope, lane));
          } catch (error) {
            if (isStorageFault(error)) throw error;

            lane.hasNews = true;
            return undefined;
          }
        });
      } catch (error) {
        leaveGate(lane, false);
        if (!isStorageFault(error) || stopping.signal.aborted) throw error;

        await sleep(clock, SECOND, stopping.signal);
      }
    }
  }

  function drive(lane: Lane, rank: number = RANKS.other): void {
    if (stopping.signal.aborted) return;

    if (!underWay.has(lane)) {
      underWay.set(lane, drain(lane));
    } else if (!lane.waitsAs) {
      lane.hasNews = true;
    } else if (rank < lane.waitsAs.rank) {
      lane.waitsAs.giveUp();
    }
  }

  core.signals.on("reply", (workspaceId) => {
    const lane = laneOf(workspaceId, "words");

    lane.pace.clearBackoff();
    drive(lane, RANKS.reply);
  });

  return {
    deliver: (workspaceId, rank) => drive(laneOf(workspaceId, "words"), rank),
    busy: () => underWay.size > 0,

    async stop() {
      // Messages that wait only for pacing or at the gate get five seconds to go out.
      const lastCalls = [...lanes.words.values()].map(async (lane) => {
        await underWay.get(lane);

        while (lane.cancelWake && !lane.pace.isFailing() && !stopping.signal.aborted) {
          lane.cancelWake();
          lane.cancelWake = undefined;

          await sleep(clock, (lane.wakeAt ?? 0) - clock.monotonic() + 5, stopping.signal);
          drive(lane);
          await underWay.get(lane);
        }
      });
      await Promise.race([Promise.all(lastCalls), sleep(clock, 5 * SECOND, stopping.signal)]);

      stopping.abort();
      for (const lane of underWay.keys()) lane.waitsAs?.giveUp();

      // An upload may take minutes, and is made again at the next start.
      const cancelWait = clock.after(5 * SECOND, messenger.endUploads);
      await Promise.all(underWay.values());
      cancelWait();

      for (const lane of [...lanes.words.values(), ...lanes.audio.values()]) lane.cancelWake?.();
    },
  };
}

function isNew(payload: Parcel["payload"] | null): boolean {
  return payload?.type !== "edit" && payload?.type !== "buttons" && payload?.type !== "delete";
}
