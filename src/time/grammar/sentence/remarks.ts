import { Cursor, isOneOf } from "../cursor.ts";
import type { Token } from "../tokens.ts";
import { TITLE_OPENERS } from "./neighbours.ts";

/** After a time, these start a remark, a question or a cancellation, and not a thing to do. */
const OPENINGS =
  "is|isnt|was|wasnt|are|were|will|wont|would|has|had|does|did|can|could|should|might|works|sounds|seems|" +
  "looks|feels|suits|went|what|whats|who|where|why|how|which|do you|do i|do we|it was|it is|its|then|too|ok|okay|lets|" +
  "dont remind|do not remind|never|stop reminding|cancel my reminder";
const SUBJECTS = "i|im|ive|id|ill|we|weve|he|hes|she|shes|they|theyre|you|youre|theres|everyone|nobody";
const DUTIES = "have|need|must|should|gotta|got to|ought to|am to";
const STATING =
  "is|isnt|are|arent|was|wasnt|were|werent|had|hadnt|did|didnt|has been|have been|will be|went|came|took|" +
  "broke|sucks|sucked";
/** What follows one of these is the matter of a task: "check that the oven is off". */
const CLAUSES = "to|that|if|whether|when|what|where|who|why|how|because|so|before|after|sure|(|,|:|-";

/** Whether the words after an opening time state something, rather than name a thing to do. */
export function isRemark(tokens: Token[], from: number): boolean {
  const cursor = new Cursor(tokens, from);
  cursor.skip(",|:|-");

  if (cursor.sees(OPENINGS)) return true;
  if (cursor.accept("i|we|ive|weve|you")) return !cursor.sees(DUTIES) || cursor.sees("have been|have had");
  if (cursor.sees(SUBJECTS) && cursor.peek()?.raw !== "ID") return true;
  if (cursor.sees(TITLE_OPENERS)) return false;

  const hasArticle = cursor.sees("the|my|our|his|her|their");

  for (let count = 0; !cursor.done && !cursor.sees(CLAUSES); count += 1) {
    const isPast = hasArticle && count >= 2 && /^\p{L}{2,}[^e]ed$/u.test(cursor.peek()?.text ?? "");
    if (isPast || cursor.sees(STATING)) return true;
    if (isOneOf(cursor.peek(), SUBJECTS)) return false;

    cursor.position += 1;
  }

  return false;
}
