import { linkIn } from "../../../base/text/tags.ts";

const NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const COUNT = new RegExp(String.raw`\b(?:the )?(?:top|first) (\d{1,2}|${NUMBERS.join("|")}) `, "i");

const WORDINGS = [
  /\b(?:turn|make|convert) (?:me )?(.{1,2100}?) into an? (?:podcast|episode)\b/i,
  /\b(?:(?:make|send|give) (?:me )?)?(?:an? )?podcast (?:of|from|with) (.+)/i,
  /^(.+?) (?:as an? )?podcast\b/i,
];

const NAMED_FEED = /\b(?:(?:the|this|my) )?(?:(?:rss|atom) )?feed (?:at )?(?=https?:)/i;

interface PodcastRequest {
  /** With "feed" in place of a feed's address. */
  text: string;
  /** Set for a feed, whose job is the only one that the text may then name. */
  jobWords: Record<string, string[]> | undefined;
  config: { podcast: true; maxItemsPerRun?: number; feedUrl?: string };
}

/** "Every morning turn the top three Hacker News stories into a podcast", as a plain request and its settings. */
export function podcastRequest(text: string): PodcastRequest | null {
  const wording = WORDINGS.find((pattern) => pattern.test(text));
  if (!wording) return null;

  const plain = text.replace(wording, "$1");
  const count = COUNT.exec(plain)?.[1]?.toLowerCase();
  const feedUrl = linkIn(plain);

  return {
    text: (feedUrl ? plain.replace(NAMED_FEED, "").replace(feedUrl, "feed") : plain).replace(COUNT, ""),
    jobWords: feedUrl ? { rss: ["feed"] } : undefined,
    config: {
      podcast: true,
      ...(count && { maxItemsPerRun: Number(count) || NUMBERS.indexOf(count) + 1 }),
      ...(feedUrl && { feedUrl }),
    },
  };
}

const CONVERTS = /\b(?:into an? (?:podcast|episode)|as an? podcast)\b/i;
const ORDERS = /^(?:please |can you |could you )?(?:make|create|(?:send|give) me|i want)\b.{0,60}\bpodcast/i;
const REPEATS = /\bpodcasts? (?:of|from|about)\b.*\b(?:every|each|daily|weekly)\b/i;
const OWN_DOING =
  /\b(?:listen|record|edit|publish|upload)\b.{0,60}\bpodcast|\bpodcast (?:interview|recording)\b/i;

/** Whether the bot is to make one. "At 6pm record the podcast" is the user's own to do. */
export function asksForPodcast(text: string, hasTime: boolean): boolean {
  const words = text.replace(/\bhttps?:\/\/\S+/gi, "link");
  if (CONVERTS.test(words) || ORDERS.test(words)) return true;

  return !OWN_DOING.test(words) && (REPEATS.test(words) || (hasTime && /\bpodcasts?\b/i.test(words)));
}
