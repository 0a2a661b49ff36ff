import { nudgesAreComing } from "../attention/review.ts";
import { sleep } from "../clock/clock.ts";
import { type Core, requestJob } from "../core.ts";
import { isStorageFault } from "../db/open.ts";
import { SECOND } from "../time/units.ts";
import { inWorkspace, type Scope } from "../workspaces/scope.ts";
import type { Messenger, SendResult } from "./messenger.ts";
import { type Owed, reviewOwed } from "./owed.ts";
import { type ChatPace, createChatPace, createGate, type Traffic } from "./pacing.ts";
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

/** A chat has two, so that no message waits for an upload, or for one that keeps failing. */
interface Lane {
  workspaceId: number;
  carries: "words" | "audio";
  pace: ChatPace;
  wakeAt?: number;
  cancelWake?: () => void;
}

export function startCourier(core: Core, messenger: Messenger): Courier {
  const { clock, log } = core;
  const stopping = new AbortController();
  const gate = createGate(clock);
  const lanes = new Map<string, Lane>();
  const traffics = new Map<number, Traffic>();
  const underWay = new Map<Lane, Promise<void>>();

  function laneOf(workspaceId: number, carries: Lane["carries"]): Lane {
    const key = `${workspaceId} ${carries}`;
    const traffic = traffics.get(workspaceId) ?? { sent: [], drainedAt: 0 };
    const lane = lanes.get(key) ?? { workspaceId, carries, pace: createChatPace(clock, traffic) };
    traffics.set(workspaceId, traffic);
    lanes.set(key, lane);

    return lane;
  }

  function comeBack(lane: Lane, ms: number, rank: number): void {
    lane.cancelWake?.();
    lane.wakeAt = clock.monotonic() + ms;
    lane.cancelWake = clock.after(ms, () => {
      if (rank === 0) void drive(lane);
      else requestJob(core, { kind: "deliver", workspaceId: lane.workspaceId, rank });
    });
  }

  /** What is owed in this lane, if the first of it may go now. */
  function ready(scope: Scope, lane: Lane): Owed[] {
    const { id, state, isGroup } = scope.workspace;
    if (state !== "active" || stopping.signal.aborted) return [];

    const all = reviewOwed(scope);
    const has = (kind: Owed["row"]["kind"]): boolean => all.some(({ row }) => row.kind === kind);
    const isGathering = lane.carries === "words" && has("nudge") && nudgesAreComing(scope);

    if (isGathering) comeBack(lane, SECOND, RANKS.other);
    // An episode follows the list of its stories.
    if (lane.carries === "words" && has("audio") && !has("stories")) void drive(laneOf(id, "audio"));

    const owed = all.filter(
      ({ row }) =>
        (row.kind === "audio") === (lane.carries === "audio") && !(isGathering && row.kind === "nudge"),
    );
    const row = owed[0]?.row;
    if (!row || (row.kind === "missed" && remindersAreComing(scope))) return [];

    const wait = lane.pace.wait({ isReply: row.kind === "reply", isNew: isNew(row.payload), isGroup });
    if (wait > 0) comeBack(lane, wait, row.rank);

    return wait > 0 ? [] : owed;
  }

  async function drain(lane: Lane): Promise<void> {
    const { workspaceId } = lane;

    try {
      for (;;) {
        const next = inWorkspace(core, workspaceId, (scope) => ready(scope, lane))?.[0];
        if (!next) return;

        const leaveGate = await gate(next.row.rank);

        // Packed only now, so that a Done pressed during the wait still counts.
        const parcel = inWorkspace(core, workspaceId, (scope) => packParcel(scope, ready(scope, lane)));
        const result = parcel && (await messenger.send(parcel.address, parcel.payload));

        leaveGate();
        if (!parcel || !result) return;

        lane.pace.record(result, isNew(parcel.payload));
        await settle(workspaceId, parcel, result);
      }
    } catch (error) {
      log.error({ err: error, workspaceId }, "Delivery failed and will be tried again");
      if (!stopping.signal.aborted) comeBack(lane, 5 * SECOND, 0);
    } finally {
      underWay.delete(lane);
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

  function drive(lane: Lane): Promise<void> {
    // The send under way looks again when it ends.
    if (underWay.has(lane) || stopping.signal.aborted) return Promise.resolve();

    const drained = Promise.resolve(lane).then(drain);
    underWay.set(lane, drained);

    return drained;
  }

  const deliver = (workspaceId: number): Promise<void> => drive(laneOf(workspaceId, "words"));

  core.signals.on("reply", (workspaceId) => {
    laneOf(workspaceId, "words").pace.clearBackoff();
    void deliver(workspaceId);
  });

  return {
    deliver,
    busy: () => underWay.size > 0,

    async stop() {
      // What only waits for its chat's pace still goes out.
      const now = clock.monotonic();
      const lastCalls = [...lanes.values()].flatMap(({ workspaceId, pace, wakeAt = 0 }) =>
        wakeAt > now && !pace.isFailing()
          ? sleep(clock, wakeAt - now + 5, stopping.signal).then(() => deliver(workspaceId))
          : [],
      );
      await Promise.race([Promise.all(lastCalls), sleep(clock, 5 * SECOND, stopping.signal)]);

      stopping.abort();
      // An upload may take minutes, and is made again at the next start.
      const cancelWait = clock.after(5 * SECOND, messenger.endUploads);
      await Promise.all(underWay.values());
      cancelWait();
      for (const lane of lanes.values()) lane.cancelWake?.();
    },
  };
}

function isNew(payload: Parcel["payload"] | null): boolean {
  return payload?.type !== "edit" && payload?.type !== "buttons" && payload?.type !== "delete";
}
