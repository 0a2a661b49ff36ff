const COMMANDS: Record<string, RegExp> = {
  cancel: /^(cancel|never ?mind|forget it)$/,
  undo: /^undo( that)?$/,
  help: /^help$/,
  reminders: /^(what are|show( me)?|list) my reminders$/,
  tasks: /^(what are|show( me)?|list) my (tasks|to-?dos)$/,
  week: /^what(['’]?s| is) (due|on)( for)? this week$/,
  today: /^what(['’]?s| is) (due|on)( for)? today$/,
};

/** Words after a command that choose what it does, and so are no name, time or search. */
const OPTIONS = {
  activeTasks: /^(open|all)$/i,
  waitingTasks: /^waiting$/i,
  doneTasks: /^done$/i,
  endPause: /^(off|stop|end)$/i,
  listKeys: /^(list|revoke|delete|remove)\b/i,
  signOut: /^(off|revoke|(sign|log)[ -]?(out|off))\b/i,
};

/** Words between a command and the name that it takes: "/done with the reel", "/apikey new laptop". */
const BEFORE_NAME = { done: /^with /i, apikey: /^(new|create)\b\s*/i };

/** The command that a message says in words. */
export function commandIn(text: string): string | undefined {
  const words = text.toLowerCase().replace(/[.!?]$/, "");

  return Object.entries(COMMANDS).find(([, pattern]) => pattern.test(words))?.[0];
}

export const isOption = (option: keyof typeof OPTIONS, text: string): boolean => OPTIONS[option].test(text);

export const nameAfter = (command: keyof typeof BEFORE_NAME, text: string): string =>
  text.replace(BEFORE_NAME[command], "");
