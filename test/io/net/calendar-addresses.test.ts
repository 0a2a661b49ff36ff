import { expect, test } from "vitest";
import { calendarAddress, hideLinks, isPrivateCalendar } from "../../../src/io/net/calendar-addresses.ts";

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
