// The pages are fetched by code, before the model is asked. So it has no way to name an address, and cannot skip one.
import {
  type JobContext,
  phrase,
  siteOf,
  type Web,
  WebError,
  type Wording,
  wordingOf,
} from "../../src/plugin-api.ts";
import { GivenUp } from "./budget.ts";
import { addressesOf, type PromptConfig } from "./config.ts";

export interface ReadPage {
  url: string;
  text: string;
  /** Of all its text, which may be more. */
  length: number;
}

// The pages' share of this is searched in one go, while other chats wait.
const MOST_CHARACTERS = 300_000;

/** Throws if none can be read, so that the run is tried again before it costs anything. */
export async function readPages({
  config,
  web,
}: JobContext<PromptConfig>): Promise<{ pages: ReadPage[]; problems: Wording[] }> {
  const addresses = addressesOf(config);
  const outcomes = await Promise.allSettled(
    addresses.map((url) => readPage(web, url, MOST_CHARACTERS / addresses.length)),
  );
  const pages = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? outcome.value : []));
  const errors = outcomes.flatMap((outcome) => (outcome.status === "rejected" ? [outcome.reason] : []));
  const final = errors.find((error) => error instanceof GivenUp);
  if (final) throw final;
  if (errors.length > 0 && pages.length === 0) throw errors[0];

  return { pages, problems: errors.map(wordingOf) };
}

async function readPage(web: Web, url: string, room: number): Promise<ReadPage> {
  const whole = await textAt(web, url);
  const text = whole.slice(0, room);

  if (!/[\p{L}\p{N}]/u.test(text) || text.includes("\0")) {
    throw new WebError(
      phrase("{site} has no readable text, and may need a browser or a sign-in.", { site: siteOf(url) }),
    );
  }

  return { url, text, length: whole.length };
}

async function textAt(web: Web, url: string): Promise<string> {
  const page = await web.get(url);
  const start = new TextDecoder().decode(page.bytes.subarray(0, 1024)).trimStart();
  const type = page.headers["content-type"] ?? "";
  if (start.startsWith("%PDF-")) return (await web.readPdf(page)).text;

  // A calendar's address is a secret, and the model would read it in the question.
  if (/^BEGIN:VCALENDAR/i.test(start))
    throw new GivenUp(
      phrase(
        "The address at {site} is a calendar. Follow it with /subscribe, and ask about your agenda instead.",
        {
          site: siteOf(url),
        },
      ),
    );

  const feed = /xml|json/.test(type) || start.startsWith("<?xml") ? await web.readFeed(page) : null;
  if (feed) {
    const entries = feed.entries.map(({ publishedAt, title, text }) =>
      [publishedAt && new Date(publishedAt).toISOString(), title, text.slice(0, 600)]
        .filter(Boolean)
        .join(" · "),
    );

    return [`A feed of ${entries.length} entries`, ...entries].join("\n");
  }

  if (!start.startsWith("<") && !type.includes("html")) return web.readText(page);

  // Not only its main text: the one notice that matters may stand in a banner, or in a tab that is not open.
  const { selected, text } = await web.readView(page, /^[[{]/.test(start) ? undefined : "body, [hidden]");
  const [shown = text, ...hidden] = selected;

  return [shown, ...hidden.map((part) => `(Hidden until opened, and perhaps unused) ${part}`)].join("\n");
}
