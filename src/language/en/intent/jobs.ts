const JOB_SIGNS =
  /\b(?:schedul|digest|summar|sum up|recap|round-?up|rundown|overview|brief|resurfac|notes|i(?:['’]?ve)? (?:saved|tagged|noted)|memories|news|stories|headlines|articles|podcast|trending|repos|only (?:if|tell)|(?:tell me|let me know) (?:if|whether|what|which|how))/i;

/** Whether the text may be about a digest or another job. A wrong yes costs only a longer prompt. */
export const hintsAtJob = (text: string): boolean => JOB_SIGNS.test(text);

const ADDRESS = /\S*(?:https?:|\w\.[a-z]{2,}\/)\S*/gi;
const OF_OTHER_THINGS = /\b(?:remind|(?:un)?subscribe|(?:un)?follow|feeds?|rss|posts|webhook|to watch)\b/i;
const OF_A_WATCH =
  /\b(?:keep (?:an eye|tabs|track)|monitor|changes|changed|price|cheaper|(?:drops?|falls?|dips?|goes) (?:below|under|above|over)|in stock|restock\w*|sold out|on sale)\b/i;
const OF_A_QUESTION =
  /\b(?:(?:tell me|let me know|warn me),? (?:only )?(?:if|whether|what|which|how)|only (?:tell|ping|message|bother) me|find out|work out|figure out)\b/i;
const OF_A_PAGE = /\b(?:read|check|look|scan|summari[sz]e|sum up)\b.*\b(?:me|us)\b|\bsummari[sz]e\b/is;

/** The job type that a sentence leans to, when no reader could take it whole. */
export function leansToJob(text: string, isRepeat: boolean): "watch" | "prompt" | undefined {
  const words = text.replace(ADDRESS, "");
  const hasAddress = words !== text;
  if (OF_OTHER_THINGS.test(words)) return undefined;
  if (hasAddress && OF_A_WATCH.test(words)) return "watch";

  return isRepeat && (OF_A_QUESTION.test(words) || (hasAddress && OF_A_PAGE.test(words)))
    ? "prompt"
    : undefined;
}
