import { messageOf } from "../../src/base/errors.ts";
import { createSearxng } from "../../src/io/net/search.ts";
import type { Settings } from "../settings.ts";
import { type Finding, failure, ok, warning } from "./finding.ts";

/** Undefined when no search server is set. */
export async function checkSearch({ searchUrl, proxies, model }: Settings): Promise<Finding | undefined> {
  if (!searchUrl) return undefined;
  if (!model)
    return warning(
      "Only standing questions search, and they need a model. Set OPENAI_API_KEY or OPENAI_BASE_URL.",
    );

  return createSearxng(
    searchUrl,
    proxies,
  )("weather").then(
    ({ length }) =>
      length > 0
        ? ok("SearXNG answered a test search.")
        : warning("SearXNG found nothing for “weather”. Enable some engines in its settings.yml."),
    (error: unknown) => failure(messageOf(error)),
  );
}
