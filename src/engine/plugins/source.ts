import type { Page, Web } from "../../io/net/web.ts";

export interface Content {
  title: string | null;
  text: string;
  /** The address that the content itself goes by, after redirects. */
  url?: string | undefined;
  /** What the text is, where the user might assume more: "title only". Shown through `translate`. */
  remark?: string | undefined;
  /** A recording whose transcript is to replace `text`. */
  mediaUrl?: string | undefined;
}

export interface SourceContext {
  url: string;
  /** Its requests end when the job runs out of time. */
  web: Web;
  /** Fetches the address, at most once however often it is called. */
  page(): Promise<Page>;
}

/** Turns an address into content. */
export interface Source {
  type: string;
  title: string;
  description: string;
  /** Asked first, before anything is fetched. */
  matchesUrl?(url: URL): boolean;
  /** Asked once the page is fetched, if no source matched its address. */
  matchesPage?(page: Page): boolean;
  /** Rejects with an error whose message can be shown in the chat. */
  read(context: SourceContext): Promise<Content>;
}

export function defineSource(source: Source): Source {
  return source;
}
