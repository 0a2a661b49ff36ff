import { expect, test } from "vitest";
import {
  calendarAddress,
  hideLinks,
  isPrivateCalendar,
  withoutKey,
} from "../../../src/io/net/calendar-addresses.ts";

test.each([
  ["webcal://p42-caldav.icloud.com/published/2/MTIz", "https://p42-caldav.icloud.com/published/2/MTIz"],
  [
    "calendar.google.com/calendar/ical/a%40b.c/private-1/basic.ics",
    "https://calendar.google.com/calendar/ical/a%40b.c/private-1/basic.ics",
  ],
  [
    "https://outlook.office365.com/owa/calendar/a@b.c/1/calendar.html",
    "https://outlook.office365.com/owa/calendar/a@b.c/1/calendar.ics",
  ],
  [
    "https://cloud.test/nc/index.php/apps/calendar/p/Ab12",
    "https://cloud.test/nc/remote.php/dav/public-calendars/Ab12?export",
  ],
])("%s is fetched as a calendar, and hidden in text", (typed, fetched) => {
  const site = new URL(fetched).hostname;

  expect(calendarAddress(typed)).toBe(fetched);
  expect(hideLinks(`See (${typed}), or https://a.test/gig.ics.`, isPrivateCalendar)).toBe(
    `See (${site} […]), or https://a.test/gig.ics.`,
  );
});

test.each([
  ["https://moodle.test/calendar/export_execute.php?userid=7&authtoken=4f1c9a7be2d04c6f8a3b5d7e", true],
  ["https://school.test/WebUntis/Ical.do?token=4f1c9a7be2d04c6f8a3b5d7e", true],
  ["https://rota.test/feed/4f1c9a7b-e2d0-4c6f-8a3b-5d7e4f1c9a7b?format=ics", true],
  ["https://blog.test/ical/how-to-share-a-calendar-in-2027", false],
  ["https://code.test/ical.js/commit/4f1c9a7be2d04c6f8a3b5d7e", false],
])("%s is known as a private calendar before it is fetched: %s", (link, is) => {
  expect(isPrivateCalendar(link)).toBe(is);
});

test.each([
  ["https://blog.test/", "blog.test"],
  ["https://me:pw@blog.test/news/feed.xml", "blog.test/news/feed.xml"],
  ["https://cal.test/feed?key=abc", "cal.test/feed/…"],
  ["https://cal.test/u/Xk29/feed", "cal.test/u/…"],
  ["https://youtube.com/@Some1", "youtube.com/@Some1"],
])("%s is named as %s when it fails", (address, shown) => {
  expect(withoutKey(address)).toBe(shown);
});
