import { send, startServer } from "../../test/stand-ins/server.ts";
import { now } from "../rig/clock.ts";
import { prose } from "../seed/notes.ts";

/** One site has a page or a feed at every address. The other takes requests and answers none until it is released. */
export async function startSites() {
  const firstAskedAt = new Map();
  const held = [];
  let hangs = false;
  let calendar = "";

  const working = await startServer(({ url }, _body, response) => {
    if (!firstAskedAt.has(url)) firstAskedAt.set(url, now());

    if (url.endsWith(".ics")) send(response, 200, "text/calendar", calendar);
    else if (url.endsWith(".xml")) send(response, 200, "application/rss+xml", feed(url));
    else if (url.startsWith("/long/")) send(response, 200, "text/html", longPage());
    else
      send(response, 200, "text/html", `<title>${prose(6)}</title><article><p>${prose(400)}.</p></article>`);
  });
  const refuse = (response) => send(response, 404, "text/plain", "Not found");
  const hanging = await startServer((_request, _body, response) =>
    hangs ? held.push(response) : refuse(response),
  );

  return {
    working: {
      url: working.url,
      firstAskedAt,
      /** Every .ics address then has `count` events, one each 20 minutes from `first` on. */
      showEvents(count, first) {
        calendar = calendarOf(count, first);
      },
    },
    hanging: {
      url: hanging.url,
      held,
      hang() {
        hangs = true;
      },
      release() {
        hangs = false;
        held.splice(0).forEach(refuse);
      },
    },
    hosts: [working, hanging].map(({ url }) => new URL(url).host).join(),
    close: () => Promise.all([working.close(), hanging.close()]),
  };
}

/** More text than a watch keeps, and all of it new each time. */
const longPage = () => Array.from({ length: 1500 }, () => `<p>${prose(12)} ${Math.random()}</p>`).join("");

const feed = (path) =>
  `<?xml version="1.0"?><rss version="2.0"><channel><title>${path}</title></channel></rss>`;

function calendarOf(count, first) {
  const event = (_, index) => {
    const start = new Date(first + index * 1_200_000).toISOString().replace(/[-:]|\.\d+/g, "");

    return `BEGIN:VEVENT\r\nUID:${index}\r\nSUMMARY:Meeting ${index}\r\nDTSTART:${start}\r\nDURATION:PT15M\r\nEND:VEVENT\r\n`;
  };

  return `BEGIN:VCALENDAR\r\nX-WR-CALNAME:Work\r\n${Array.from({ length: count }, event).join("")}END:VCALENDAR\r\n`;
}
