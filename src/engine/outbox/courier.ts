import { sleep } from "../../base/clock.ts";
import { isStorageFault } from "../../db/open.ts";
import type { OutboxRow } from "../../db/tables.ts";
import { SECOND } from "../../time/units.ts";
import type { Core } from "../core.ts";
import { takeFirstSlice } from "../first-slice.ts";
import { inBatch, type Scope } from "../scope.ts";
import { type Steps, writeInSlices } from "../slices.ts";
import { backlogOf } from "../timers/backlog.ts";
import { createGate, type Ticket } from "./gate.ts";
import type { Messenger, SendResult } from "./messenger.ts";
import { firstsDue, withCompany } from "./next.ts";
import { type ChatPace, createChatPace, type Traffic } from "./pacing.ts";
import { type Parcel, packParcel, releaseClaims, settleParcel, settleRest } from "./parcel.ts";
import { MOST_PER_MESSAGE, RANKS, requestDelivery } from "./post.ts";
import { retryHeldChat } from "./refusals.ts";

export interface Courier {
  /** Starts to send what the chat is owed, as fast as pacing allows. */
  deliver(workspaceId: number, rank: number): void;
  /** Whether a send is under way, or the clock is still storing what is to be sent. */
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
  /** Stays set if packing in slices fails, which may leave rows claimed. */
  brokeOff?: boolean;
  /** Set while it waits at the gate. */
  waitsAs?: { rank: number; giveUp(): void } | undefined;
  ticket?: Ticket | undefined;
  wakeAt?: number;
  cancelWake?: (() => void) | undefined;
}

/** What a look at the outbox gave: a message to send, or the rank to wait with. */
type Found = Parcel | number | undefined;

/** A look that outlasts its slice gives the steps that are left. */
type Next = Found | { steps: Steps<Found>; scope: Scope };

// Each line of a full message is reviewed and claimed.
const STEPS_OF_A_MESSAGE = 2 * MOST_PER_MESSAGE + 1;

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

  /** The first row in this lane, if it may go now. */
  function firstReady(scope: Scope, lane: Lane, passed: Set<number>): OutboxRow | undefined {
    const { id, state, isGroup } = scope.workspace;
    if (state !== "active" || stopping.signal.aborted) return undefined;

    const firsts = firstsDue(scope);
    const has = (kind: OutboxRow["kind"]): boolean => firsts.some((row) => row.kind === kind);
    // An episode follows the list of its stories.
    if (lane.carries === "words" && has("audio") && !has("stories")) drive(laneOf(id, "audio"));

    const row = firsts.find(({ id: rowId, kind }) => {
      if ((kind === "audio") !== (lane.carries === "audio") || passed.has(rowId)) return false;

      const isGathering = core.features.messages[kind].isGathering?.(scope);
      if (isGathering) comeBack(lane, SECOND, RANKS.other);

      return !isGathering;
    });
    if (!row) return undefined;

    const wait = lane.pace.wait({
      isReply: row.kind === "reply",
      isNew: isNew(row.payload),
      isGroup,
      isRedraw: row.kind === "redraw",
    });
    if (wait > 0) comeBack(lane, wait, row.rank);

    return wait > 0 ? undefined : row;
  }

  /** Reviews and packs only with a ticket in hand, so that a Done pressed during the wait still counts. */
  function* looking(scope: Scope, lane: Lane): Steps<Found> {
    const passed = new Set<number>();

    if (lane.brokeOff && lane.carries === "words") releaseClaims(scope);
    retryHeldChat(scope);

    for (let row = firstReady(scope, lane, passed); row; row = firstReady(scope, lane, passed)) {
      lane.ticket ??= gate.tryEnter(lane.pace.place(row.rank));
      if (!lane.ticket) return row.rank;

      const owed = yield* withCompany(scope, row);
      // When the first was dropped or held, another kind may be ahead of what is left.
      if (owed[0] && owed[0].row.rank <= row.rank) return yield* packParcel(scope, owed);

      passed.add(row.id);
      yield;
    }

    return undefined;
  }

  function look(scope: Scope, lane: Lane): Next {
    lane.hasNews = false;

    const steps = looking(scope, lane);
    const step = takeFirstSlice(steps, STEPS_OF_A_MESSAGE);

    return step.done ? step.value : { steps, scope };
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

      void gate.enter(lane.pace.place(rank)).then((ticket) => {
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

    async function lookAgain(): Promise<Next> {
      lane.hasNews = false;

      const next = await inBatch(core, workspaceId, (scope) => look(scope, lane));
      lane.brokeOff = false;

      return next;
    }

    try {
      for (let next = await lookAgain(); next !== undefined || lane.hasNews; ) {
        if (typeof next !== "object") {
          if (next !== undefined && !lane.hasNews) await waitAtGate(lane, next);
          next = await lookAgain();
        } else if ("steps" in next) {
          // Other chats have the place at the gate meanwhile.
          leaveGate(lane, false);
          lane.brokeOff = true;
          next = await writeInSlices(next.scope, next.steps);
          lane.brokeOff = false;
        } else {
          const parcel = next;
          lane.ticket ??= await gate.enter(lane.pace.place(parcel.contents[0]?.row.rank ?? RANKS.other));

          const result = await messenger.send(parcel.address, parcel.payload);

          leaveGate(lane, true);
          lane.pace.record(result, isNew(parcel.payload), parcel.contents[0]?.row.kind === "redraw");
          next = await settle(lane, parcel, result);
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

  async function settle(lane: Lane, parcel: Parcel, result: SendResult): Promise<Next> {
    const commit = <Result>(work: (scope: Scope) => Result): Promise<Result | undefined> =>
      throughFullDisk(lane, () => inBatch(core, lane.workspaceId, work));

    if (parcel.rest.length > 0) {
      const scope = await commit((fresh) => {
        settleParcel(fresh, parcel, result);
        return fresh;
      });
      if (scope) await throughFullDisk(lane, () => writeInSlices(scope, settleRest(scope, parcel, result)));

      lane.hasNews = true;
      return undefined;
    }

    return commit((scope) => {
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
  }

  /** Holds on to a result until it is stored, since forgetting it would send the message again. */
  async function throughFullDisk<Result>(lane: Lane, store: () => Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        return await store();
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
    busy: () => underWay.size > 0 || backlogOf(core).size > 0,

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
