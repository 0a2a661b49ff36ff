import type { AskedDays } from "./query.ts";

/** "…and tell Bo if I haven't after 30 minutes". */
export interface AlertWish {
  /** Null for "me". */
  name: string | null;
  /** Left out if no wait was said, and 0 if it could not be read. */
  minutes?: number | undefined;
}

/** A sentence that gives an existing reminder an alert, or takes one off. `about` names it, and is empty for "it". */
export type AlertSentence = { about: string } & (
  | { wish: AlertWish }
  /** With a name, only an alert to that person is meant. */
  | { wish: null; name?: string | undefined }
);

/** "Stop reminders from Ana". */
export interface AgreementSentence {
  name: string;
  covers: "reminders" | "alerts";
  agrees: boolean;
}

/** What a sender says of their reminders for `name`. With no name, it is about the alert in view. */
export interface Caring {
  wish: "given" | "nudge" | "missed" | "agenda";
  name?: string | undefined;
  /** Words for the reminder. */
  about?: string | undefined;
  days?: AskedDays | undefined;
}
