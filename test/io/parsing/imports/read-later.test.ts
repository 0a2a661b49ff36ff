import { describe, expect, it } from "vitest";
import { POCKET_HEADER, read } from "./files.ts";

const ROW = "Café,https://a.example/,1700000000,food|to try,archive";
const CLEAN = `${POCKET_HEADER}\n${ROW}\n`;
const withTime = (time) => read("p.csv", CLEAN.replace("1700000000", time));

describe("a Pocket CSV", () => {
  it("gives each link with its title, tags, date and shelf", () => {
    expect(read("export.txt", CLEAN)).toEqual({
      kind: "Pocket export",
      plans: [],
      toCheck: [],
      feeds: [],
      leftOut: [],
      notes: [
        {
          url: "https://a.example/",
          title: "Café",
          text: "",
          tags: ["food", "to try"],
          savedAt: 1_700_000_000_000,
          read: true,
          archived: true,
          memory: false,
        },
      ],
    });
  });

  it.each([
    ["a BOM", `\ufeff${CLEAN}`],
    ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
    ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["semicolons", `sep=;\n${CLEAN.replaceAll(",", ";")}`],
    ["tabs", CLEAN.replaceAll(",", "\t")],
    ["blank rows", `${POCKET_HEADER}\n\n,,,,\n${ROW}\n\n`],
    ["a title above the header", `My "links\n\n${CLEAN}`],
    ["a repeated header", `${CLEAN}${POCKET_HEADER}\n`],
    [
      "other headers",
      'URL,Status,"Time Added",TAGS,Title\nhttps://a.example/,Archive,1700000000,food|to try,Café',
    ],
  ])("reads the same with %s", (_, content) => {
    expect(read("p.csv", content)).toEqual(read("p.csv", CLEAN));
  });

  it("keeps an empty first cell between tabs in its place", () => {
    const { notes } = read("p.csv", "title\turl\ttime_added\n\thttps://a.example/\t1700000000");
    expect(notes).toMatchObject([{ url: "https://a.example/", title: null }]);
  });

  it.each(["1700000000000", "1700000000000000", "1700000000.0", '"1,700,000,000"', "2023-11-14 23:13:20"])(
    "reads the time %s",
    (time) => expect(withTime(time).notes[0].savedAt).toBe(1_700_000_000_000),
  );

  it("refuses a time that a spreadsheet rounded", () => {
    expect(() => withTime("1.7E+09")).toThrow(/^Line 2: A spreadsheet rounded/);
  });

  it("makes no tag of an unknown status", () => {
    expect(read("p.csv", CLEAN.replace("archive", "other")).notes[0].tags).toEqual(["food", "to try"]);
  });

  it("drops control characters from a title", () => {
    expect(read("p.csv", CLEAN.replace("Café", "Café\0")).notes[0].title).toBe("Café");
  });

  it("keeps duplicates", () => {
    expect(read("p.csv", `${CLEAN}${ROW}`).notes).toHaveLength(2);
  });

  it("takes no title that only repeats the address", () => {
    expect(read("p.csv", CLEAN.replace("Café", "https://a.example/")).notes[0].title).toBeNull();
  });

  it("lists a row with no address", () => {
    expect(read("p.csv", `${CLEAN}Lost,,1,,`).leftOut).toEqual([{ what: "Lost", why: "It has no address." }]);
  });

  it("names the line of an open quote, counting the lines inside cells", () => {
    const content = `${POCKET_HEADER}\n"a\nb",https://a.example/,,,\n"Cut`;
    expect(() => read("p.csv", content)).toThrow(/^Line 4: A quotation mark/);
  });

  it("refuses a row whose cells have shifted", () => {
    expect(() => read("p.csv", `${CLEAN}One, ${ROW}`)).toThrow(/^Line 3: This row has more cells/);
  });
});

describe("an Instapaper CSV", () => {
  const { kind, notes } = read(
    "i.csv",
    `URL,Title,Selection,Folder,Timestamp,Tags
https://a.example/,A,A good line,Recipes,1700000000,"[""soup""]"
https://b.example/,B,,Archive,,[]`,
  );

  it("keeps the selection, and makes tags of the folder and the JSON list", () => {
    expect(kind).toBe("Instapaper export");
    expect(notes[0]).toMatchObject({ text: "A good line", tags: ["Recipes", "soup"], read: false });
  });

  it("makes no tag of Archive", () => {
    expect(notes[1]).toMatchObject({ tags: [], savedAt: null, read: true, archived: true });
  });
});

describe("an HTML export", () => {
  it("from Pocket takes the shelf from the heading", () => {
    const { notes } = read(
      "ril.html",
      `<!DOCTYPE html><title>Pocket Export</title>
<h1>Unread</h1><ul><li><a href="https://a.example/?a&amp;b" time_added="1700000000" tags="x,y">A</a></li></ul>
<h1>Read Archive</h1><ul><li><a href="https://b.example/" tags="">B</a></li></ul>`,
    );

    expect(notes).toMatchObject([
      { url: "https://a.example/?a&b", tags: ["x", "y"], savedAt: 1_700_000_000_000, read: false },
      { tags: [], archived: true },
    ]);
  });

  it("from Instapaper makes a tag of a folder", () => {
    const html =
      '<title>Instapaper: Export</title><h1>Soup</h1><ol><li><a href="https://a.example/">A</a></ol>';
    expect(read("i.html", html)).toMatchObject({ kind: "Instapaper export", notes: [{ tags: ["Soup"] }] });
  });
});
