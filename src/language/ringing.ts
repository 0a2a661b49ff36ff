import type { AlertWish } from "./alerts.ts";
import type { Duration, Parts } from "./time/parts.ts";

/** A warning as it was said: how long before, and perhaps at what hour of that day. */
export interface Lead {
  length: Duration;
  hour?: Parts | undefined;
}

/** A change to how a reminder rings, apart from its own time. */
export type Ringing =
  /** Adds them, or with `instead` replaces those that it has. With none, the person is asked. */
  | { kind: "warn"; leads: Lead[]; instead?: boolean | undefined }
  /** Takes off those, or all. */
  | { kind: "unwarn"; leads?: Lead[] | undefined }
  /** What `nag` leaves out stays as it is, or is the usual. */
  | { kind: "nag"; nag: NonNullable<Parts["nag"]> }
  /** Who is told when it gets no answer. Null is nobody. */
  | { kind: "alert"; wish: AlertWish | null }
  | { kind: "unnag" };
