/** Etc/GMT has whole hours only, so the rest go to the places that keep them. */
const PART_HOUR_ZONES: Record<string, string[]> = {
  "-9:30": ["Pacific/Marquesas"],
  "-3:30": ["America/St_Johns"],
  "-2:30": ["America/St_Johns"],
  "+3:30": ["Asia/Tehran"],
  "+4:30": ["Asia/Kabul"],
  "+5:30": ["Asia/Kolkata"],
  "+5:45": ["Asia/Kathmandu"],
  "+6:30": ["Asia/Yangon"],
  "+8:45": ["Australia/Eucla"],
  "+9:30": ["Australia/Darwin", "Australia/Adelaide"],
  "+10:30": ["Australia/Adelaide", "Australia/Lord_Howe"],
  "+12:45": ["Pacific/Chatham"],
  "+13:45": ["Pacific/Chatham"],
};

/** Null unless the text has the shape of an offset, such as "UTC+2" or "+05:30". */
export function offsetZones(text: string): { zone: string; label: string }[] | null {
  const compact = text.replace(/\s/g, "").replace(/[−–]/, "-");
  const [, sign, digits, minutes = "00"] = /^(?:UTC|GMT)?([+-])(\d\d?)(?:[:.]?(\d\d))?$/i.exec(compact) ?? [];
  if (!sign) return null;

  const hours = Number(digits);
  if (minutes !== "00") {
    return (PART_HOUR_ZONES[`${sign}${hours}:${minutes}`] ?? []).map((zone) => ({ zone, label: zone }));
  }

  if (hours === 0) return [{ zone: "UTC", label: "UTC" }];
  if (hours > (sign === "+" ? 14 : 12)) return [];

  // The sign in an Etc/GMT name is the opposite of the usual one.
  return [{ zone: `Etc/GMT${sign === "+" ? "-" : "+"}${hours}`, label: `UTC${sign}${hours}` }];
}
