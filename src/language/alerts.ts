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
