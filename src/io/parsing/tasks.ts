/**
 * What the worker can do. Each entry loads a function of one argument, whose input and result must
 * survive a structured clone.
 */
export const TASKS = {
  text: () => import("./decode.ts").then((module) => module.decodePage),
  feed: () => import("./feed/index.ts").then((module) => module.readFeed),
  feedLinks: () => import("./feed-links.ts").then((module) => module.readFeedLinks),
  article: () => import("./article.ts").then((module) => module.readArticle),
  pdf: () => import("./pdf.ts").then((module) => module.readPdf),
  scrape: () => import("./scrape.ts").then((module) => module.scrape),
  view: () => import("./view/index.ts").then((module) => module.readView),
  opml: () => import("./opml.ts").then((module) => module.readOpml),
  calendar: () => import("./calendar/index.ts").then((module) => module.readEvents),
  calendarInPieces: () => import("./calendar/pieces.ts").then((module) => module.readEventsInPieces),
  library: () => import("./imports/index.ts").then((module) => module.readLibraryFile),
  libraryInPieces: () => import("./imports/index.ts").then((module) => module.readLibraryInPieces),
};

export type TaskName = keyof typeof TASKS;

type Task<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

export type TaskInput<Name extends TaskName> = Parameters<Task<Name>>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;
