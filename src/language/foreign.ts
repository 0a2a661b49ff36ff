// The few words of other languages that Intl does not know, and that a model's call is compared with.

const EVERY =
  /(?<!\p{L})(?:jede[nrs]?|\p{L}+tags|mittwochs|(?:täg|wöchent|monat|jähr)lich|cada|tod[oa]s?|diari\p{L}+|chaque|tou(?:te)?s les|ogni|tutt[ie]|elke|iedere|codziennie|każd\p{L}+|her|varje|кажд\p{L}+|еже\p{L}+|по \p{L}+[ая]м|кожн\p{L}+|що\p{L}+|كل|हर|रोज़?)(?!\p{L})|[毎每매]/iu;

const WORKDAYS =
  /werktag|wochentag|arbeitstag|laborable|entre semana|en semaine|ouvr[ée]|ferial|út(?:il|eis)|werkdag|будн|平日|工作日|평일/iu;

const REMIND =
  /erinner|recu[eé]rd|record[aá]|av[ií]s[aá]|rappel|ricord|lembr|przypomn|hatırlat|påminn|напом[ин]|нагад|提醒|リマインド|알려|ذكّ?ر|याद/iu;

/** Half past, a quarter to, next, until, except and the like, which change what a figure or a day means. */
const SHIFTS =
  /(?<!\p{L})(?:halb|viertel|(?:über)?nächste\p{L}*|bis|außer|zweite\p{L}?|media|cuarto|menos|pr[oó]xim[oa]|que (?:viene|vem)|hasta|excepto|salvo|demie?|quart[o]?|moins|prochaine?|en huit|jusqu|sauf|mezz[ao]|prossim[oa]|meia|até|пол\p{L}+го|без|следующ\p{L}+|кроме)(?!\p{L})|[半刻]|[来再]週|下[个個]?(?:周|週|星期)|다음|시 ?반/iu;

/** Before, after, first and last, which make the time that is named the start of a sum. */
const COUNTS_FROM =
  /(?<!\p{L})(?:vor(?:her|tag|abend)?|davor|bevor|danach|nach de[mr]|erste\p{L}?|letzte\p{L}?|antes|después|depois|v[ií]spera|véspera|prim(?:[oa]|er|eir[oa])|[uú]ltim[oa]|avant|après(?!-)|veille|lendemain|premi(?:er|ère)|derni(?:er|ère)|dopo|voor(?:dat|af)|tevoren|przed|wcześniej|önce|до|перед|после(?:дн\p{L}+)?|накануне|заранее|перв\p{L}+)(?!\p{L})|(?<!午)前|第|(?<!오)전에/iu;

const MORNING = /jeden morgen|früh|cada mañana|las mañanas|matin|mattin|manhã(?<!amanhã)|утр|[朝早]|아침/iu;

/** Joining words, please and urgent, which leave the time as it is. */
const ASIDES =
  /^(?:mich|dass|para|pour|alle|tous|peux|żeby|muito|molto|important\p{L}?|urgente?|wichtig|dringend|очень|важно|срочно|bitte|danke|kannst|favor|puedes|gracias|merci|pla[iî]t|favore|proszę|lütfen|пожалуйста|чтобы?)$/iu;

export const isAside = (word: string): boolean => ASIDES.test(word);
export const saysMorning = (text: string): boolean => MORNING.test(text);
export const shiftsTime = (text: string): boolean => SHIFTS.test(text) || COUNTS_FROM.test(text);
export const saysWorkdays = (text: string): boolean => WORKDAYS.test(text);
export const saysEvery = (text: string): boolean => EVERY.test(text) || saysWorkdays(text);
export const saysRemind = (text: string): boolean => REMIND.test(text);
