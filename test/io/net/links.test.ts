import { expect, test } from "vitest";
import { storyKey } from "../../../src/io/net/links.ts";

const A = "https://site.test/a";
const VIDEO = "https://www.youtube.com/watch?v=abcdefghijk";

test.each([
  [A, "http://WWW.site.test/a/"],
  [A, "https://m.site.test/a/index.html"],
  [A, `${A}?utm_source=x&fbclid=1&ref=hn&source=rss----1`],
  [A, `${A}#xtor=RSS-1`],
  [`${A}?x=1&y=a+b`, `${A}?y=a%20b&x=1`],
  [`${A}%c3%a4`, `${A}ä`],
  ["https://github.com/Ada/Tides", "https://github.com/ada/tides"],
  [VIDEO, "https://youtu.be/abcdefghijk?si=x"],
  [`${VIDEO}&t=30s`, "https://youtu.be/abcdefghijk?t=30"],
])("%s and %s are one link", (one, other) => {
  expect(storyKey(one)).toBe(storyKey(other));
});

test.each([
  [`${A}#inbox/A`, `${A}#inbox/B`],
  [`${A}#install`, A],
  [`${A}#comments`, A],
  [`${A}?ref=main`, `${A}?ref=v2`],
  [`${A}?pk_id=1`, `${A}?pk_id=2`],
  [`${A}?source=bbc-news`, `${A}?source=sky-news`],
  [`${A}?from=ana@mail.test`, `${A}?from=bo@mail.test`],
  [`${A}?amp=10`, `${A}?amp=16`],
  [`${A}?q=%E4`, `${A}?q=%F6`],
  [`${A}?stop=2&stop=1`, `${A}?stop=1&stop=2`],
  [A, "https://site.test/A"],
  ["https://mobile.site.test/", "https://site.test/"],
  ["https://ana:x@site.test/feed", "https://bo:y@site.test/feed"],
  ["https://github.com/a/b/blob/main/Makefile", "https://github.com/a/b/blob/main/makefile"],
  ["https://youtube.com/embed/videoseries?list=A", "https://youtube.com/embed/videoseries?list=B"],
  [`${VIDEO}&t=30`, `${VIDEO}&t=600`],
])("%s and %s are two links", (one, other) => {
  expect(storyKey(one)).not.toBe(storyKey(other));
});
