const COMMANDS: Record<string, RegExp> = {
  cancel: /^((actually|oh|no),? )?(cancel|never ?mind|nvm|forget it)$/,
  undo: /^((oops|no|please),? )?undo( (that|it|this))?( please)?$/,
  resume: /^(resume|unpause) (everything|all( my)?( reminders)?)$/,
  triage: /^(triage|(go through|triage|sort out)( my| the)? overdue( tasks| items| stuff)?)$/,
  help: /^help$/,
  activity: /^what(['’]?s| has)? changed( today| lately| recently)?$/,
  ical: /^(show|put|add|sync) (my|our) (reminders|tasks|deadlines) (in|on|to|with) (my |our )?(google |apple |outlook )?calendar( app)?$/,
  agreements: /^(((show|list) )?(my )?agreements|who (can|may) (remind|alert) me)$/,
};

/** Words after a command that choose what it does, and so are no name, time or search. */
const OPTIONS = {
  activeTasks: /^(open|all)$/i,
  waitingTasks: /^waiting$/i,
  doneTasks: /^done$/i,
  endPause: /^(off|stop|end)$/i,
  listKeys: /^(list|revoke|delete|remove)\b/i,
  stopAddress: /^(off|stop|revoke|delete|remove)$/i,
  replaceAddress: /^(replace|reset)$/i,
  signOut: /^(off|revoke|(sign|log)[ -]?(out|off))\b/i,
};

/** Words between a command and the name that it takes: "/done with the reel", "/apikey new laptop". */
const BEFORE_NAME = { done: /^with /i, apikey: /^(new|create)\b\s*/i };

/** The command that a message says in words. */
export function commandIn(text: string): string | undefined {
  const words = text.toLowerCase().replace(/[.!?]$/, "");

  return Object.entries(COMMANDS).find(([, pattern]) => pattern.test(words))?.[0];
}

/** When "pause everything until Monday" ends. It is empty if that is not said. */
export const pauseIn = (text: string): string | undefined =>
  /^(?:please )?(?:pause|mute) (?:everything|all(?: my| of my)?(?: reminders)?|(?:my )?reminders),?((?: (?:until|till?|for|from|this|next|today|tomorrow)\b.*?)?)[.!]?$/i
    .exec(text)?.[1]
    ?.trim();

export const isOption = (option: keyof typeof OPTIONS, text: string): boolean => OPTIONS[option].test(text);

export const nameAfter = (command: keyof typeof BEFORE_NAME, text: string): string =>
  text.replace(BEFORE_NAME[command], "");
