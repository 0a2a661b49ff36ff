const CUE =
  /^(?:please )?(?:(?:add|create|new)(?: an?)?(?: new)? (?:task|to-?do)\b(?:\s*[:–—-]|\s+to\b)?|(?:task|to-?do)\s*:)\s*/i;

/** What "task: …" or "add a task to …" asks for. */
export function taskTextIn(text: string): string | null {
  return CUE.test(text) ? text.replace(CUE, "") : null;
}

/** The words that name the task in "done with the reel". */
export function doneTextIn(text: string): string | null {
  return /^(?:i(?:['’]?m| am) )?(?:done|finished) with ([^?\n]+)$/i.exec(text)?.[1] ?? null;
}
