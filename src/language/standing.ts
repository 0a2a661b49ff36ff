// What a sentence says about a standing question, free of words.
import type { TimeReading } from "./time/reading.ts";

/** The settings of the job type `prompt`, in the user's own words. */
export type QuestionWords = { prompt: string; onlyIf?: string };

export interface StandingRequest {
  question: QuestionWords;
  /** `unclear` when some time words may belong to the schedule or to the question. */
  reading: TimeReading;
  /** `plain` names the plain review, `covered` asks for no more than that holds, and `beyond` for more. */
  review: "plain" | "covered" | "beyond" | undefined;
}

/** A null `onlyIf` takes the condition away, and `more` is added to the question. */
export interface Rewording {
  prompt?: string;
  onlyIf?: string | null;
  more?: string;
}
