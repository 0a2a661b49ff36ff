import type { Content, Source } from "../extensions/source.ts";
import { type Page, type Web, WebError } from "../net/web.ts";
import { webAddress } from "../stories/identity.ts";
import { matchesSafely } from "./captures.ts";

/** Reads an address with the source that is pinned, or else the first that fits the address or what is there. */
export async function readAddress(
  web: Web,
  sources: Source[],
  target: { url: string; pinned?: string | null; page?: Page | undefined },
): Promise<Content> {
  const { url, pinned } = target;
  let fetched = target.page && Promise.resolve(target.page);

  const page = (): Promise<Page> => {
    fetched ??= web.get(url);
    return fetched;
  };

  const address = webAddress(url);
  const chosen = sources.find((source) =>
    pinned ? source.type === pinned : address && matchesSafely(() => source.matchesUrl?.(address)),
  );
  if (chosen) return chosen.read({ url, web, page });
  if (pinned) throw new WebError(`The source "${pinned}" is switched off or not installed.`);

  const found = await page();
  const fitting = sources.find((source) => matchesSafely(() => source.matchesPage?.(found)));
  if (!fitting)
    throw new WebError(
      `No source that is switched on reads ${found.headers["content-type"]?.split(";")[0] ?? "this kind of file"}.`,
    );

  return fitting.read({ url, web, page });
}
