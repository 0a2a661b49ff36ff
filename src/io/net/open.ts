import { parseOffThread } from "../parsing/pool.ts";
import { badStatus } from "./failures.ts";
import type { HttpClient, Web } from "./web.ts";

/** Cheap to make. The signal stops every request and every parse. */
export function createWeb(client: HttpClient, signal?: AbortSignal): Web {
  const request: HttpClient = (url, options = {}) => {
    const signals = [signal, options.signal].filter((given) => given !== undefined);

    return client(url, { ...options, signal: signals.length > 1 ? AbortSignal.any(signals) : signals[0] });
  };

  const get: HttpClient = async (url, options) => {
    const page = await request(url, options);
    if (page.status < 200 || page.status > 299) throw badStatus(page.url, page.status);

    return page;
  };

  return {
    request,
    get,
    readText: (page) => parseOffThread("text", page, { signal }),
    readFeed: (page) => parseOffThread("feed", page, { signal }),
    readFeedLinks: (page) => parseOffThread("feedLinks", page, { signal }),
    readArticle: (page) => parseOffThread("article", page, { signal }),
    readPdf: (page) => parseOffThread("pdf", page, { signal }),
    readView: (page, selector) => parseOffThread("view", { page, selector }, { signal }),
    scrape: (page, requests) => parseOffThread("scrape", { page, requests }, { signal }),
  };
}
