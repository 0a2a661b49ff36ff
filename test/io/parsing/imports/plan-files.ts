export const calendar = (...parts) =>
  ["BEGIN:VCALENDAR", "VERSION:2.0", ...parts, "END:VCALENDAR", ""].join("\n").replaceAll("\n", "\r\n");

const component =
  (name) =>
  (title, ...lines) =>
    [
      `BEGIN:${name}`,
      ...(lines.some((line) => line.startsWith("UID")) ? [] : [`UID:${title}`]),
      `SUMMARY:${title}`,
      ...lines,
      `END:${name}`,
    ].join("\n");

export const event = component("VEVENT");
export const todo = component("VTODO");

export const alarm = (trigger) => `BEGIN:VALARM\nACTION:DISPLAY\nTRIGGER${trigger}\nEND:VALARM`;

export const zoneTable = (tzid, [winter, summer], [spring, autumn]) => `BEGIN:VTIMEZONE
TZID:${tzid}
BEGIN:STANDARD
DTSTART:16010101T020000
TZOFFSETFROM:${summer}
TZOFFSETTO:${winter}
RRULE:FREQ=YEARLY;${autumn}
END:STANDARD
BEGIN:DAYLIGHT
DTSTART:16010101T020000
TZOFFSETFROM:${winter}
TZOFFSETTO:${summer}
RRULE:FREQ=YEARLY;${spring}
END:DAYLIGHT
END:VTIMEZONE`;

export const easternTable = (tzid) =>
  zoneTable(tzid, ["-0500", "-0400"], ["BYDAY=2SU;BYMONTH=3", "BYDAY=1SU;BYMONTH=11"]);

export const TODOIST_HEADER =
  "TYPE,CONTENT,DESCRIPTION,PRIORITY,INDENT,AUTHOR,RESPONSIBLE,DATE,DATE_LANG,TIMEZONE,DURATION,DURATION_UNIT,DEADLINE,DEADLINE_LANG,REMINDER_TYPE,REMINDER_OFFSET,REMINDER_DATE";

/** A row is a task's title, or its cells by column. */
export const todoist = (...rows) =>
  [
    TODOIST_HEADER,
    ...rows.map((row) => {
      const cells = { type: "task", priority: 4, indent: 1, ...(row.length ? { content: row } : row) };

      return TODOIST_HEADER.split(",")
        .map((column) => `"${String(cells[column.toLowerCase()] ?? "").replaceAll('"', '""')}"`)
        .join(",");
    }),
  ].join("\r\n");
