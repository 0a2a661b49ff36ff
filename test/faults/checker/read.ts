const TAG = /\bref[b-df-hj-np-tv-xz]{4}\b/;
const TIME = /\btoday (\d\d):(\d\d)(?::(\d\d))?/gi;
const DAY = 86_400_000;

const tagIn = (text) => TAG.exec(text)?.[0];

function timesIn(text, at) {
  return [...text.matchAll(TIME)].map(
    ([, hours, minutes, seconds = 0]) =>
      at - (at % DAY) + ((hours * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000,
  );
}

/** What a message tells its reader. Two items with the same `key` are copies of each other. */
export function readMessage({ text, buttons, isEdit, at }) {
  const lines = text.split("\n");
  const tag = tagIn(text);
  const key = JSON.stringify([text, buttons]);

  if (/^(⏳ Late.*\n)?📰 /.test(text)) return [{ type: "output", tag }];
  if (/^(⏰|🌙) /.test(text)) return isEdit ? answersIn(lines, at) : ringsIn(lines, buttons);
  if (text.startsWith("↩️ Removed")) return [{ type: "undo", tag }];
  if (isEdit || !tag) return [];

  if (/^(✅|📝|✏️) /.test(text)) {
    const times = timesIn(lines.find((line) => line.startsWith("Next:")) ?? text, at);

    return [{ type: "receipt", tag, key, times, merged: /Already set|Updated|Unchanged/.test(lines[0]) }];
  }

  return [{ type: text.includes("Nothing was saved") ? "refusal" : "notice", tag, key }];
}

function ringsIn(lines, buttons) {
  // A ring's Done button tells it from every other ring, whichever message carries it.
  const keys = buttons.filter(({ text }) => text.startsWith("✓")).map((button) => button.callback_data);

  const rings = lines
    .filter((line) => /^(⏰|\d+\.) /.test(line) && tagIn(line))
    .map((line, index) => ({
      type: "ring",
      tag: tagIn(line),
      key: keys[index],
      standsFor: 1 + Number(/(\d+) earlier missed/.exec(line)?.[1] ?? 0),
    }));
  const skipped = lines
    .filter((line) => line.startsWith("• "))
    .map((line) => ({ type: "notice", tag: tagIn(line), key: line }));

  return [...rings, ...skipped];
}

function answersIn(lines, at) {
  return lines.flatMap((line) => {
    if (line.includes("✔️ done")) return { type: "done", tag: tagIn(line) };

    return line.includes("💤 until") ? { type: "snooze", tag: tagIn(line), times: timesIn(line, at) } : [];
  });
}
