import type { Token } from "../../../time/tokens.ts";

// Time words of Russian, Spanish, German and Portuguese, in lower case and without accents. None of them is
// read yet, so each is asked about. Those that are also English words or names count only in a phrase.

const RUSSIAN = [
  "сегодня|(после)?завтра|понедельник\\S*|вторник\\S*|сред(а|у|ы|ам)|четверг\\S*|пятниц\\S*|суббот(а|у|ы|ам)",
  "воскресень\\S*|пн|вт|ср|чт|пт|сб|вс|будн\\S+|выходн\\S+|утр(о|ом|а|ам)|днем|дня|вечер(ом|а|ам)?|ноч(ью|и)",
  "полдень|полноч\\S+|(январ|феврал|апрел|июн|июл|сентябр|октябр|ноябр|декабр)[ьяе]|(март|август)[ае]?|ма[яе]",
  "кажд\\S+|еже\\S+но|через (\\d\\S*|\\S+ )?\\s?(мин|час|полчаса|дн|день|недел|месяц|год)\\S*|кроме|числа|недел[еию]",
  "в (час|два|три|четыре|пять|шесть|семь|восемь|девять|десять|(один|две)надцать)",
  "рождеств[оа]|пасх[ауи]|нов\\S+ год\\S*|праздник\\S*|каникул\\S*|(после|до|перед) (обед|ужин|работ)\\S*|(в|к|до) \\d\\S*",
];

const SPANISH = [
  "hoy|lun|mie|jue|sab|manana|lunes|martes|miercoles|jueves|viernes|sabados?|domingos?|finde|fin(es)? de (semana|mes)|mediodia",
  "medianoche|(la|esta) (tarde|noche|madrugada)|enero|febrero|marzo|abril|junio|agosto|sep?tiembre|octubre",
  "noviembre|diciembre|(de|en) (mayo|julio)|cada|tod[oa]s l[oa]s|diario|excepto|salvo|navidad|nochebuena",
  "nochevieja|ano nuevo|pascua|semana|festivos?|vacaciones|a las? (\\d\\S*|una|dos|tres|cuatro|cinco|seis|siete|ocho|nueve|diez|once|doce)|el (dia )?\\d+|proxim[oa]",
  "(en|dentro de) \\S+ (minutos?|horas?|dias?|semanas?|mes|meses)|despues del?|antes d[eoa]l?|que viene",
];

const GERMAN = [
  "heute|(uber|ueber)?morgen(s|fruh)?|(mon|diens|donners|frei|sams|sonn|werk|wochen|feier)tag\\S*",
  "mittwoch\\S*|sonnabend|wochenende|(vor|nach)?mittags?|abends?|nachts?|mitternacht|fruh|uhr|januar|februar",
  "marz|maerz|juni|juli|oktober|dezember|(im|\\d+ \\.|anfang|mitte|ende) (mai|april|august|september|november)",
  "jede[nrs]?|(tag|taeg|wochent|monat|jahr|stund)lich|außer|ausser|weihnachten|heiligabend|silvester|neujahr",
  "oster(n|montag|sonntag)|karfreitag|pfingst\\S+|ferien|(uber)?nachste[nrs]?|(um|gegen) (\\d\\S*|halb)|am \\d+ \\.",
  "(in|alle) \\S+ (minuten?|stunden?|tagen?|wochen?|monaten?)|nach (der arbeit|dem essen)|monatsende",
  "um (eins|zwei|drei|vier|funf|sechs|sieben|acht|neun|zehn|elf|zwolf)",
  "am (mo|di|mi|do|fr|sa|so)|(mo|di|mi|fr|sa) (\\.|\\d\\S*)",
];

const PORTUGUESE = [
  "hoje|hj|seg|qua|amanha|(segunda|terca|quarta|quinta|sexta)s?|fi(m|ns) de (semana|mes)|meio (- )?dia|meia (- )?noite",
  "(de|da|a|pela|esta) (manha|tarde|noite)|fevereiro|maio|junho|julho|setembro|outubro|novembro|dezembro",
  "(de|em) (janeiro|marco)|tod[oa]s? (os |as )?(dias?|semanas?|mes|meses)|diariamente|exceto|(no|de) natal",
  "as (duas|tres|quatro|cinco|seis|sete|oito|nove|dez|onze)",
  "pascoa|feriados?|ferias|dias? \\S+|as \\d\\S*|daqui|em \\S+ (minutos?|horas?|dias?)|depois d[eoa]",
];

const TIME_WORDS = new RegExp(`^(?:${[RUSSIAN, SPANISH, GERMAN, PORTUGUESE].flat().join("|")})(?= )`);
const LONGEST = 4;

/** How many tokens at a place are a time in another language. */
export function foreignTimeAt(tokens: Token[], at: number): number {
  const words = tokens.slice(at, at + LONGEST).map(({ text }) => `${text} `);
  const plain = words.join("").normalize("NFD").replace(/\p{M}/gu, "");

  return TIME_WORDS.exec(plain)?.[0].split(" ").length ?? 0;
}
