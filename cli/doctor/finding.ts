/** One line of the report. A warning or a failure names its fix. */
export interface Finding {
  verdict: "ok" | "skip" | "warn" | "FAIL";
  text: string;
}

export const ok = (text: string): Finding => ({ verdict: "ok", text });
export const skipped = (text: string): Finding => ({ verdict: "skip", text });
export const warning = (text: string): Finding => ({ verdict: "warn", text });
export const failure = (text: string): Finding => ({ verdict: "FAIL", text });

/** Another program's words may lack the full stop that parts them from the fix. */
export const asSentence = (text: string): string => (/[.!?…]$/.test(text) ? text : `${text}.`);
