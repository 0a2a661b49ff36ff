import { describe, expect, it } from "vitest";
import { POCKET_HEADER, read } from "./files.ts";

const LARGE = "a".repeat(21 * 1024 * 1024);

describe("reading a file", () => {
  it.each([
    ["a photo", "a.jpg", Buffer.from([0xff, 0xd8, 0xff, 0xe0, 0, 0x10])],
    ["a large PDF", "a.pdf", `%PDF-1.7\n${LARGE}`],
    ["another CSV", "a.csv", "name,address\nBo,1 Mill Lane"],
    ["a web page", "a.html", '<title>Pocket knives</title><dl><dt><a href="https://a.example/">A</a></dl>'],
    ["plain text", "a.txt", "# A heading"],
    ["an empty file", "a.csv", ""],
  ])("passes on %s", (_, name, content) => {
    expect(read(name, content)).toBeNull();
  });

  it("reads UTF-16", () => {
    expect(read("a.md", Buffer.from("\ufeffCafé", "utf16le")).notes[0].text).toBe("Café");
  });

  it("names the line whose letters are in an old code page", () => {
    expect(() => read("a.md", Buffer.from("Tea\nCafé", "latin1"))).toThrow(/^Line 2: .*Save it as UTF-8/);
    expect(read("a.md", "Caf\ufffd").notes).toHaveLength(1);
  });

  it("refuses too many bytes", () => {
    expect(() => read("a.md", LARGE)).toThrow(/over 20 MB/);
  });

  it("refuses too many items", () => {
    const content = `${POCKET_HEADER}\n${"A,https://a.example/\n".repeat(50_001)}`;
    expect(() => read("a.csv", content)).toThrow(/over 50,000 items/);
  });
});
