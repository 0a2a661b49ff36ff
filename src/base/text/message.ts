import { type Part, type Rich, rich } from "./rich.ts";

/** Green for Done, red for what removes something, and blue for the main choice. Most buttons have none. */
export const BUTTON_STYLES = ["success", "danger", "primary"] as const;

export type ButtonStyle = (typeof BUTTON_STYLES)[number];

export interface Button {
  text: string;
  data: string;
  style?: ButtonStyle | undefined;
}

export interface Message extends Rich {
  buttons?: Button[][] | undefined;
  /** A button that opens a page inside Telegram, in place of any others. Only for private chats. */
  miniApp?: { text: string; url: string } | undefined;
  replyTo?: number | undefined;
  silent?: boolean | undefined;
  /** Opens a reply to it. In a group, Telegram passes on nothing else that is typed. */
  opensReply?: boolean | undefined;
  /** Shows or removes the key that shares a location. */
  locationKey?: "show" | "remove" | undefined;
  /** The text on that key. */
  locationLabel?: string | undefined;
  /** What a reply to this message refers to. */
  about?: { kind: "task" | "note" | "schedule" | "list"; id: number } | undefined;
  /** It shows that list in full, and is kept up to date from when it is sent. */
  isLive?: boolean | undefined;
  /** The `Edit` that it is the receipt of, for "same for…". */
  edit?: { kind: string } | undefined;
  /** What the numbers of its lines stand for, and who asked for the list. Set to undefined, it is no new list. */
  numbered?: { userId: number | null; rows: NumberedRow[]; more?: WholeList | undefined } | undefined;
}

/** What a list holds that is longer than its page. It is empty where that cannot be said. */
export interface WholeList {
  of?: "tasks" | "reminders" | undefined;
  state?: "overdue" | undefined;
  /** What followed "/tasks". */
  words?: string | undefined;
}

export interface NumberedRow {
  number: number;
  taskId: number;
  runId?: number | undefined;
  at?: number | undefined;
}

export type ButtonRow = (Button | false | null | undefined)[] | false | null | undefined;

export function message(body: Part, ...rows: ButtonRow[]): Message {
  const buttons = rows
    .map((row) => (row || []).filter((button): button is Button => Boolean(button)))
    .filter((row) => row.length > 0);

  return { ...rich(body), buttons };
}

export function inRows(buttons: Button[], width: number): Button[][] {
  return Array.from({ length: Math.ceil(buttons.length / width) }, (_, row) =>
    buttons.slice(row * width, (row + 1) * width),
  );
}
