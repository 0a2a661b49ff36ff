/** One line of the report. A warning or a failure names its fix. */
export interface Finding {
  verdict: "ok" | "skip" | "warn" | "FAIL";
  text: string;
}

export const ok = (text: string): Finding => ({ verdict: "ok", text });
export const skipped = (text: string): Finding => ({ verdict: "skip", text });
export const warning = (text: string): Finding => ({ verdict: "warn", text });
export const failure = (text: string): Finding => ({ verdict: "FAIL", text });

/** Adds a full stop to another program's error if it has none, so that advice can follow. */
export const asSentence = (text: string): string => (/[.!?…]$/.test(text) ? text : `${text}.`);
