import { describe, expect, it } from "vitest";
import { read } from "./files.ts";

const TOP = "<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<H1>Bookmarks</H1>\n";
const link = (more = "") => `<DT><A HREF="https://a.example/" ${more}>A</A>\n`;
const folder = (name, inside, more = "") => `<DT><H3 ${more}>${name}</H3>\n<DL><p>\n${inside}</DL><p>\n`;
const bookmarks = (inside) => read("b.html", `${TOP}<DL><p>\n${inside}</DL>`);
const tagsOf = ({ notes }) => notes.map(({ tags }) => tags);

describe("browser bookmarks", () => {
  it("are tagged with the folders around them, and no others", () => {
    const library = bookmarks(folder("Dev", folder("Go", link('TAGS="x,Go"')) + link()) + link());
    expect(tagsOf(library)).toEqual([["Dev", "Go", "x"], ["Dev"], []]);
  });

  it("get no tag from a folder that the browser marks as its own", () => {
    expect(tagsOf(bookmarks(folder("Pasek", link(), 'PERSONAL_TOOLBAR_FOLDER="true"')))).toEqual([[]]);
  });

  it("get none from Safari's unmarked roots, but do from a namesake further down", () => {
    const library = read("b.html", TOP + folder("Favoris", link() + folder("Favorites", link())));
    expect(tagsOf(library)).toEqual([[], ["Favorites"]]);
  });

  it("count as read, except in a reading list", () => {
    const { notes } = bookmarks(folder("Lukulista", link(), 'id="com.apple.ReadingList"') + link());
    expect(notes.map((note) => note.read)).toEqual([false, true]);
  });

  it("keep their own description and not a folder's", () => {
    const described = `<DT><H3>F</H3>\n<DD>Of the folder\n<DL><p>${link()}<DD>Salt &amp; oil<br>Two\n${link()}</DL>`;
    const { notes } = bookmarks(link() + described);

    expect(notes).toMatchObject([{ text: "" }, { text: "Salt & oil\nTwo", tags: ["F"] }, { text: "" }]);
  });

  it("list Firefox's queries and bookmarklets as left out", () => {
    const { leftOut } = bookmarks(
      '<DT><A HREF="place:sort=8">Recent</A><DT><A HREF="javascript:go()">Go</A>',
    );
    expect(leftOut.map(({ what }) => what)).toEqual(["Recent", "Go"]);
  });

  it("keep a link whose date is unreadable, and say so", () => {
    expect(bookmarks(link('ADD_DATE="soon"'))).toMatchObject({
      notes: [{ savedAt: null }],
      leftOut: [{ what: "The date of A" }],
    });
  });

  it("are known without the doctype", () => {
    expect(read("b.html", `<DL>${link('ADD_DATE="1700000000"')}</DL>`).notes).toHaveLength(1);
  });

  it("are refused when cut off inside a link", () => {
    expect(() => read("b.html", `${TOP}<DL><DT><A HREF="https://a.ex`)).toThrow(/^Line 3: The file ends/);
  });

  it("warn of a list that never closes", () => {
    expect(read("b.html", `${TOP}<DL>${link()}`).leftOut[0].why).toMatch(/cut short/);
  });
});
