const NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const COUNT = new RegExp(String.raw`\b(?:the )?(?:top|first) (\d{1,2}|${NUMBERS.join("|")}) `, "i");

const WORDINGS = [
  /\b(?:turn|make|convert) (?:me )?(.{1,100}?) into an? (?:podcast|episode)\b/i,
  /\b(?:(?:make|send|give) (?:me )?)?(?:an? )?podcast (?:of|from|with) (.+)/i,
  /^(.+?) (?:as an? )?podcast\b/i,
];

/** "Every morning turn the top three Hacker News stories into a podcast", as a plain request and its settings. */
export function podcastRequest(text: string): { text: string; config: Record<string, unknown> } | null {
  const wording = WORDINGS.find((pattern) => pattern.test(text));
  if (!wording) return null;

  const plain = text.replace(wording, "$1");
  const count = COUNT.exec(plain)?.[1]?.toLowerCase();
  if (count === undefined) return { text: plain, config: { podcast: true } };

  return {
    text: plain.replace(COUNT, ""),
    config: { podcast: true, maxItemsPerRun: Number(count) || NUMBERS.indexOf(count) + 1 },
  };
}
