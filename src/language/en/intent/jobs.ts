const JOB_SIGNS =
  /\b(?:schedul|digest|summar|sum up|recap|round-?up|rundown|overview|brief|resurfac|notes|i(?:['’]?ve)? (?:saved|tagged|noted)|memories|news|stories|headlines|articles|podcast|trending|repos|only (?:if|tell)|(?:tell me|let me know) (?:if|whether|what|which|how))/i;

/** Whether the text may be about a digest or another job. A wrong yes costs only a longer prompt. */
export const hintsAtJob = (text: string): boolean => JOB_SIGNS.test(text);
