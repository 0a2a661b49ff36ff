import { send, startServer } from "../../stand-ins/server.ts";

const startOf = (body) => body.slice(0, body.length * 0.6);

export const SITE_FAILURES = {
  hangs: () => {},
  resets: (response) => response.socket.resetAndDestroy(),
  errs: (response) => send(response, 503, "text/html", "<html><body>Back soon</body></html>"),
  throttles: (response) => send(response, 429, "text/plain", "Slow down", { "retry-after": "2" }),
  "breaks-off": (response, { headers, body }) =>
    response.writeHead(200, headers).write(startOf(body), () => response.destroy()),
  // As behind a proxy, which ends the answer properly when the site behind it dies.
  "ends-early": (response, { headers, body }) => response.writeHead(200, headers).end(startOf(body)),
};

const pageAbout = (tag) => ({
  headers: { "content-type": "text/html" },
  body: `<html><head><title>Post ${tag}</title></head><body><article><p>All about ${tag}. The end of ${tag}.</p></article></body></html>`,
});

export const CALENDAR_SECRET = "private-7f3a9c1e5b";

const icsTime = (at) => new Date(at).toISOString().replace(/[-:]|\.\d+/g, "");

function calendarOf(events) {
  const entries = events
    .filter(({ kind, changed }) => !(kind === "cancelled" && changed))
    .flatMap(({ tag, startsAt, ringsAt }) => [
      "BEGIN:VEVENT",
      `UID:${tag}`,
      `SUMMARY:Meet ${tag}`,
      `DTSTART:${icsTime(startsAt)}`,
      "DURATION:PT1H",
      ...(ringsAt
        ? ["BEGIN:VALARM", "ACTION:DISPLAY", `TRIGGER:-PT${(startsAt - ringsAt) / 1000}S`, "END:VALARM"]
        : []),
      "END:VEVENT",
    ]);

  return {
    headers: { "content-type": "text/calendar", etag: `"${events.filter(({ changed }) => changed).length}"` },
    body: ["BEGIN:VCALENDAR", "VERSION:2.0", "X-WR-CALNAME:Work", ...entries, "END:VCALENDAR", ""].join(
      "\r\n",
    ),
  };
}

const calendarPath = (chatId) => `/calendars/${chatId}/${CALENDAR_SECRET}.ics`;

/** A loopback site with a feed or a calendar for each chat, and a page for each entry. */
export async function startSite() {
  const feeds = new Map();
  const calendars = new Map();
  const failures = new Map();
  const hanging = new Map();
  const served = [];

  function feedOf(chatId) {
    if (!feeds.has(chatId)) feeds.set(chatId, { tags: [], fetched: 0 });

    return feeds.get(chatId);
  }

  function feedAt(chatId) {
    const { tags } = feedOf(chatId);
    const items = tags
      .toReversed()
      .map((tag) => `<item><title>Post ${tag}</title><link>${server.url}/posts/${tag}</link></item>`);

    return {
      headers: { "content-type": "application/rss+xml", etag: `"${tags.length}"` },
      body: `<rss version="2.0"><channel><title>Blog</title>${items.join("")}</channel></rss>`,
    };
  }

  const server = await startServer(({ url: path, headers }, _body, response) => {
    const [, folder, name] = path.split("/");
    if (folder !== "feeds" && folder !== "posts" && folder !== "calendars")
      return send(response, 404, "text/plain", "Not found");

    const whole =
      folder === "calendars"
        ? calendarOf(calendars.get(Number(name))())
        : folder === "feeds"
          ? feedAt(Number(name))
          : pageAbout(name);
    const failure = failures.get(path);

    if (failure?.times > 0) {
      failure.times -= 1;
      failure.hasStruck = true;
      hanging.set(response, path);
      response.on("close", () => hanging.delete(response));

      return SITE_FAILURES[failure.kind](response, whole);
    }

    const isUnchanged =
      (folder === "feeds" || folder === "calendars") && headers["if-none-match"] === whole.headers.etag;
    if (folder === "feeds") feedOf(Number(name)).fetched = feedOf(Number(name)).tags.length;

    served.push({ path, hanging: [...hanging.values()] });
    response.writeHead(isUnchanged ? 304 : 200, whole.headers).end(whole.body);
  });

  return {
    host: new URL(server.url).host,
    close: server.close,
    feedUrl: (chatId) => `${server.url}/feeds/${chatId}`,
    calendarPath,
    calendarUrl: (chatId) => server.url + calendarPath(chatId),
    showEvents: (chatId, events) => calendars.set(chatId, events),
    pageUrl: (tag) => `${server.url}/posts/${tag}`,
    publish: (chatId, tag) => feedOf(chatId).tags.push(tag),
    unfetched: (chatId) => feedOf(chatId).tags.length - feedOf(chatId).fetched,

    /** Each good answer, with the paths that hung at the time. */
    served,

    fail(path, kind, times = 1) {
      failures.set(path, { kind, times, hasStruck: false });
      return failures.get(path);
    },

    /** A page that still hangs would keep the bot busy for half a minute. */
    hangUp() {
      for (const response of hanging.keys()) response.destroy();
    },
  };
}
