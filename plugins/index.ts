import { article } from "./article/index.ts";
import { briefing } from "./briefing/index.ts";
import { digest } from "./digest/index.ts";
import { githubTrending } from "./github-trending/index.ts";
import { hackerNews } from "./hacker-news/index.ts";
import { media } from "./media/index.ts";
import { pdf } from "./pdf/index.ts";
import { prompt } from "./prompt/index.ts";
import { resurface } from "./resurface/index.ts";
import { review } from "./review/index.ts";
import { rss } from "./rss/index.ts";
import { rssPoll } from "./rss-poll/index.ts";
import { text } from "./text/index.ts";
import { urlList } from "./url-list/index.ts";
import { watch } from "./watch/index.ts";
import { youtube } from "./youtube/index.ts";

export const BUILT_IN_JOB_TYPES = [
  digest,
  resurface,
  briefing,
  rssPoll,
  rss,
  urlList,
  hackerNews,
  githubTrending,
  watch,
  prompt,
  review,
];

export const BUILT_IN_SOURCES = [youtube, media, pdf, article, text];
