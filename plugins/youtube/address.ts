const HOST = /^((www|m|music)\.)?youtube(-nocookie)?\.com$/;

/** Null for what is not one video, such as a channel or a playlist. */
export function videoIdOf(url: URL): string | null {
  const id = placeOfId(url);

  // An embedded playlist or channel has a word of the same length where the id would be.
  return id && /^[\w-]{11}$/.test(id) && !["videoseries", "live_stream"].includes(id) ? id : null;
}

export function watchUrl(videoId: string): string {
  return `https://www.youtube.com/watch?v=${videoId}`;
}

function placeOfId({ hostname, pathname, searchParams }: URL): string | null | undefined {
  const [, first = "", second] = pathname.split("/");

  // In the EU, a short link to a video ends on the consent page.
  const next = hostname === "consent.youtube.com" && URL.parse(searchParams.get("continue") ?? "");
  if (next) return placeOfId(next);

  if (/^(www\.)?youtu\.be$/.test(hostname)) return first;
  if (!HOST.test(hostname)) return null;
  if (first === "watch") return searchParams.get("v") ?? second;

  return ["shorts", "live", "embed", "v"].includes(first) ? second : null;
}
