import { describe, expect, it } from "vitest";
import { POCKET_HEADER, readZip, zipOf } from "./files.ts";

const PART = `${POCKET_HEADER}\nA,https://a.example/,1700000000,,unread\n`;
const zipped = (files) => readZip("a.zip", zipOf(files));
const bomb = () => Buffer.from(zipOf({ "a.md": "a".repeat(21 * 1024 * 1024) }));

describe("a zip", () => {
  it("joins Pocket's parts", async () => {
    const library = await zipped({
      "part_000000.csv": PART,
      "part_000001.csv": PART,
      "annotations/a.json": "[]",
    });

    expect(library).toMatchObject({ kind: "Pocket export", notes: [{}, {}] });
    expect(library.leftOut[0].why).toMatch(/highlights/);
  });

  it("passes over what macOS adds", async () => {
    const library = await zipped({ "v/": "", "v/a.md": "A", "__MACOSX/v/._a.md": "\0", "v/.DS_Store": "\0" });
    expect(library).toEqual(await zipped({ "v/a.md": "A" }));
  });

  it("lists images and empty notes, and a hidden folder once", async () => {
    const { leftOut } = await zipped({ "a.md": "", "b.png": "x", ".trash/a.md": "A", ".trash/b.md": "B" });
    expect(leftOut.map(({ what }) => what)).toEqual(["a.md", ".trash", "b.png"]);
  });

  it("leaves out a note with broken front matter, and keeps the others", async () => {
    expect(await zipped({ "a.md": "---\ntitle: a: b\n---\nA", "b.md": "B" })).toMatchObject({
      notes: [{ text: "B" }],
      leftOut: [{ what: "a.md", why: expect.stringMatching(/^Line 2: The front matter/) }],
    });
  });

  it.each([
    ["a.zip", { "Soup.textbundle/text.md": "Leek", "Soup.textbundle/info.json": "{}" }],
    ["a.zip", { "Bear/Soup.textbundle/text.txt": "Leek" }],
    ["Soup.textpack", { "text.markdown": "Leek", "info.json": "{}" }],
    ["a.zip", { "b.textpack": zipOf({ "Soup.textbundle/text.md": "Leek" }) }],
    ["a.zip", { "Part-1.zip": zipOf({ "Export.zip": zipOf({ "Soup.md": "Leek" }) }) }],
  ])("finds the note in a bundle or an inner zip (%#)", async (name, files) => {
    expect(await readZip(name, zipOf(files))).toMatchObject({
      notes: [{ title: "Soup", text: "Leek" }],
      leftOut: [],
    });
  });

  it("names an inner zip that is damaged or too deep", async () => {
    const deep = zipOf({ "c.zip": zipOf({ "d.zip": zipOf({ "e.md": "E" }) }) });
    const { leftOut } = await zipped({ "a.md": "A", "b.zip": deep, "cut.zip": "PK" });

    expect(leftOut.map(({ what }) => what)).toEqual(["b.zip/c.zip/d.zip", "cut.zip"]);
  });

  it("counts the text of all inner zips against one limit", async () => {
    const part = zipOf({ "a.md": "a".repeat(11 * 1024 * 1024) });

    await expect(zipped({ "1.zip": part, "2.zip": part })).rejects.toThrow(/over 20 MB/);
  });

  it("reads a name that is UTF-8 without saying so", async () => {
    const bytes = Buffer.from(zipOf({ "Café.md": "A" }));
    bytes.writeUInt16LE(0, bytes.lastIndexOf("PK\x01\x02") + 8);

    expect((await readZip("a.zip", bytes)).notes[0].title).toBe("Café");
  });

  it("names the damaged part", async () => {
    await expect(zipped({ "part_1.csv": `${PART}"Cut` })).rejects.toThrow(/^part_1.csv: Line 3/);
  });

  it("is refused when cut short", async () => {
    await expect(readZip("a.zip", zipOf({ "a.md": "A" }).subarray(0, 40))).rejects.toThrow(/cut short/);
  });

  it("is refused when it unpacks to too much", async () => {
    await expect(readZip("a.zip", bomb())).rejects.toThrow(/over 20 MB/);
  });

  it("is passed on when it is our own export", async () => {
    expect(await zipped({ "backup/tickler.json": "{}", "backup/chat_1/notes/a-1.md": "A" })).toBeNull();
  });

  it("is passed on when it holds nothing to import", async () => {
    expect(await zipped({ "a.jpg": "x", "b.csv": "name,age" })).toBeNull();
  });
});
