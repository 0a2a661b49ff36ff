/** Which items a change to several is for. Each field that is given narrows it, and with none it is everything. */
export interface Selection {
  /** Left out, it is reminders and tasks. A reminder is stored as a task. */
  of?: "reminders" | "tasks" | "schedules" | undefined;
  /** Left out, it is those that are open. */
  state?: "overdue" | "done" | undefined;
  /** Those that ring or are due from the one instant until just before the other. */
  due?: { from: number; until: number } | undefined;
  /** A task's client, in any case. */
  client?: string | undefined;
  /** Just these, as the person named or ticked them. */
  items?: { kind: "task" | "schedule"; id: number }[] | undefined;
  /** All but these. */
  except?: { kind: "task" | "schedule"; id: number }[] | undefined;
}

/** What can be typed in place of a press, while clearing what is overdue. */
export type TypedChoice = "done" | "drop" | "today" | "tomorrow" | "week" | "skip" | "stop";
