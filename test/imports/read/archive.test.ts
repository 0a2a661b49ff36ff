import { describe, expect, it } from "vitest";
import { POCKET_HEADER, read, zipOf } from "./files.ts";

const PART = `${POCKET_HEADER}\nA,https://a.example/,1700000000,,unread\n`;
const zipped = (files) => read("a.zip", zipOf(files));
const bomb = () => Buffer.from(zipOf({ "a.md": "a".repeat(21 * 1024 * 1024) }));

describe("a zip", () => {
  it("joins Pocket's parts", () => {
    const library = zipped({ "part_000000.csv": PART, "part_000001.csv": PART, "annotations/a.json": "[]" });

    expect(library).toMatchObject({ kind: "Pocket export", notes: [{}, {}] });
    expect(library.leftOut[0].why).toMatch(/highlights/);
  });

  it("passes over what macOS adds", () => {
    const library = zipped({ "v/": "", "v/a.md": "A", "__MACOSX/v/._a.md": "\0", "v/.DS_Store": "\0" });
    expect(library).toEqual(zipped({ "v/a.md": "A" }));
  });

  it("lists images and empty notes, and a hidden folder once", () => {
    const { leftOut } = zipped({ "a.md": "", "b.png": "x", ".trash/a.md": "A", ".trash/b.md": "B" });
    expect(leftOut.map(({ what }) => what)).toEqual(["a.md", ".trash", "b.png"]);
  });

  it("leaves out a note with an ambiguous date, and keeps the others", () => {
    expect(zipped({ "a.md": "---\ndate: 01/02/2024\n---\nA", "b.md": "B" })).toMatchObject({
      notes: [{ text: "B" }],
      leftOut: [{ what: "a.md", why: expect.stringMatching(/^Line 2: 01\/02\/2024/) }],
    });
  });

  it("names the damaged part", () => {
    expect(() => zipped({ "part_1.csv": `${PART}"Cut` })).toThrow(/^part_1.csv: Line 3/);
  });

  it("is refused when cut short", () => {
    expect(() => read("a.zip", zipOf({ "a.md": "A" }).subarray(0, 40))).toThrow(/cut short/);
  });

  it("is refused when it unpacks to too much", () => {
    expect(() => read("a.zip", bomb())).toThrow(/over 20 MB/);
  });

  it("is passed on when it is our own export", () => {
    expect(zipped({ "backup/tickler.json": "{}", "backup/chat_1/notes/a-1.md": "A" })).toBeNull();
  });

  it("is passed on when it holds nothing to import", () => {
    expect(zipped({ "a.jpg": "x", "b.csv": "name,age" })).toBeNull();
  });
});
