import { Cursor, isOneOf } from "../../../time/cursor.ts";
import type { Token } from "../../../time/tokens.ts";
import { CLAUSE_WORDS } from "../sentence/spans.ts";

// English words that can say when, beyond those that the rules read. Listing a word needlessly only causes an extra question.

/** Stands in a title for each word of the time that was read. */
export const TIME = "<time>";

export const HOLIDAYS =
  "christmas|xmas|chrismas|christmass|crimbo|easter|good friday|palm sunday|ash wednesday|shrove tuesday|" +
  "maundy thursday|mothering sunday|black friday|cyber monday|thanksgiving|halloween|valentines|valentine|" +
  "new year|new years|nye|nyd|hogmanay|ramadan|eid|diwali|deepavali|holi|navratri|dussehra|pongal|onam|" +
  "hanukkah|chanukah|passover|purim|sukkot|shavuot|yom kippur|rosh hashanah|shabbat|shabbos|sabbath|nowruz|" +
  "juneteenth|kwanzaa|cinco de mayo|mardi gras|lent|advent|pentecost|whitsun|epiphany|ascension|all saints|" +
  "mothers day|fathers day|labor day|labour day|memorial day|may day|pay day|" +
  "april fools|st patricks|st paddys|solstice|equinox|midsummer|payday|half term|half - term|bom|eoq|" +
  "holy thursday|holy saturday|holy week|pancake tuesday|whit monday|whit sunday|trinity sunday|bonfire night|" +
  "spring break|summer break|winter break|fall break|long weekend|superbowl sunday|" +
  "guy fawkes|burns night|bank holiday|public holiday|midweek|midmonth|weeknights|weeknight|schooldays|overmorrow";

/** Stretches of the calendar. */
export const SEASONS =
  "days|nights|weeks|wks|months|years|sleeps|weekends|weekdays|holidays|hols|vacations|spring|summer|autumn|winter";

/** These name a thing as often as they name a day: "leg day", "a holiday". */
export const DAY_NOUNS = "day|eve|week|wk|fortnight|month|year|weekend|weekday|holiday|vacation";

/** Days only after a preposition: "in the fall". */
export const RARE_DAY_NOUNS = "quarter|term|semester|season|fall|moon|q 1|q 2|q 3|q 4";

export const HOUR_NOUNS =
  "breakfast|brunch|lunch|dinner|supper|tea|meals|noon|midday|midnight|morning|afternoon|evening|night|time|" +
  "opening|closing|pickup|kickoff|break|shift|hour|hours|hrs|minute|minutes|min|mins|sec|seconds|while|bit|moment|advance";

export const HOUR_WORDS =
  "lunchtime|dinnertime|teatime|suppertime|bedtime|bathtime|hometime|sunrise|sunset|sundown|dawn|dusk|daybreak|" +
  "post lunch|pre lunch|post dinner|first half|second half|smoko|knock off time|" +
  "nightfall|overnight|cob|close of business|close of play|on my way home|on the way home|last thing|oclock|in the am|in the pm";

/** They put the time off, without saying how far. */
export const VAGUE = "later|soon|sometime|someday|asap|shortly|eventually|in advance|ahead of time";

const STREAKS = ["days", "nights", "mornings", "evenings", "weeks"]
  .flatMap((unit) => ["running", "in a row", "straight", "a week"].map((how) => `${unit} ${how}`))
  .join("|");

/** They move or repeat a time, whichever it is. */
export const SHIFTS =
  "the day of|the morning of|the night of|the week of|the day i|the day we|the day he|the day she|the day they|" +
  "semiannually|semi - annually|biannually|biweekly|bimonthly|bi - weekly|bi - monthly|regularly|occasionally|" +
  "periodically|repeatedly|beforehand|the day before|the night before|the evening before|the week before|" +
  "the weekend after|after next|every so often|now and then|most days|one of these days|term time|termtime|" +
  "school days|school nights|odd days|even days|" +
  `the day after|the morning after|the week after|the next day|the following|${STREAKS}`;

export const EXCEPTING = "except|excepting|excluding|excluded|excl|apart from|other than|barring";

/** These make an exception only when a time follows: "not in term time", but "not to worry". */
export const NARROWING =
  "not|never|no|skip|skipping|without|minus|besides|bar|but|only|off|pause|outside|w / o";

/** Hours that are cut short, or only hinted at: "tomorrow pm", "Friday late". */
export const HOUR_STEMS = "am|pm|early|late";

/** Short forms that are also names or ordinary words. */
export const DAY_STEMS = "tom|tomo|tmo|tm|tod|mw|mwth|mth|tthf|mtw|mtwtf|mtwthf";

export const YEARLY = "birthday|bday|anniversary";

export const DETERMINERS = "the|a|an|my|our|your|his|her|their|its|some|happy|merry";

/** What follows one of these is a person: "call May", "lunch with Tom". */
export const BEFORE_A_PERSON =
  "call|ring|phone|text|email|message|msg|ping|meet|see|visit|ask|tell|pay|thank|invite|help|wake|collect|get|" +
  "pick up|drop off|take|drive|feed|facetime|with|and|uncle";

/** A word that the one before it could describe or count. */
export function isNoun(token: Token | undefined): boolean {
  return token?.kind === "word" && !isOneOf(token, `${CLAUSE_WORDS}|then|or|off|not|too|please|is|are`);
}

/** Whether one of the phrases ends just before the cursor. */
export function follows({ tokens, position }: Cursor, phrases: string): boolean {
  return [1, 2].some((length) => {
    const cursor = new Cursor(tokens, position - length);

    return cursor.accept(phrases) !== undefined && cursor.position === position;
  });
}
