import { phrase, translate } from "../../../base/text/t.ts";
import { firstMatch } from "../../../engine/plugins/installed.ts";
import type { Content, Source } from "../../../engine/plugins/source.ts";
import { holdsCalendar, IS_A_CALENDAR } from "../../../io/net/calendar-addresses.ts";
import { webAddress } from "../../../io/net/links.ts";
import { type Page, type Web, WebError } from "../../../io/net/web.ts";

/** Reads an address with the source that is pinned, or else the first that fits the address or what is there. */
export async function readAddress(
  web: Web,
  sources: Source[],
  target: { url: string; pinned?: string | null; page?: Page | undefined; disabled?: string[] },
): Promise<Content> {
  const { url, pinned } = target;
  let fetched = target.page && Promise.resolve(target.page);

  const page = (): Promise<Page> => {
    fetched ??= web.get(url);
    return fetched;
  };

  const read = (source: Source): Promise<Content> => {
    if (target.disabled?.includes(source.type))
      throw new WebError(
        phrase("{title} is switched off. Enable it in /plugins.", { title: translate(source.title) }),
      );

    return source.read({ url, web, page });
  };

  const address = webAddress(url);
  const chosen = pinned
    ? sources.find(({ type }) => type === pinned)
    : await firstMatch(sources, (tests) => address && tests.matchesUrl?.(address));
  if (chosen) return read(chosen);
  if (pinned) throw new WebError(phrase('The source "{pinned}" is not installed.', { pinned }));

  const found = await page();
  if (holdsCalendar(found)) throw new WebError(IS_A_CALENDAR);

  const fitting = await firstMatch(sources, (tests) => tests.matchesPage?.(found));
  if (fitting) return read(fitting);

  const type = found.headers["content-type"]?.split(";")[0];
  if (type === undefined) throw new WebError(phrase("No source reads this kind of file."));

  const isFeed = /xml|json/.test(type) && (await web.readFeed(found).catch(() => null));
  throw new WebError(
    isFeed
      ? phrase("It is a feed: reply /subscribe to follow it.")
      : phrase("No source reads {type}.", { type }),
  );
}
