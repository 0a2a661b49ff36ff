import { describe, expect, it } from "vitest";
import { read } from "./files.ts";

const note = (frontMatter, name = "n.md") => read(name, `---\n${frontMatter}\n---\n\nBody\n`).notes[0];
const iso = ({ savedAt }) => savedAt && new Date(savedAt).toISOString();

describe("a Markdown note", () => {
  it("takes its title, tags and url from front matter", () => {
    expect(note("Title: Soup\ntags: [007, no]\nurl: https://a.example/")).toMatchObject({
      title: "Soup",
      tags: ["007", "no"],
      url: "https://a.example/",
      text: "Body",
      savedAt: null,
    });
  });

  it("splits tags that are written on one line", () => {
    expect(note('tags: "#a #b, c d"').tags).toEqual(["a", "b", "c d"]);
  });

  it.each([
    ["2024-03-05", "2024-03-04T23:00:00.000Z"],
    ["2024-07-05 10:30", "2024-07-05T08:30:00.000Z"],
    ["2024-03-05 10:30:00 -0500", "2024-03-05T15:30:00.000Z"],
    ["March 5th, 2024 1:05 PM", "2024-03-05T12:05:00.000Z"],
    ["Tue, 05 Mar 2024 10:00:00 GMT", "2024-03-05T10:00:00.000Z"],
    ["25.03.2024", "2024-03-24T23:00:00.000Z"],
    ["3/25/2024", "2024-03-24T23:00:00.000Z"],
  ])("reads the date %s", (date, expected) => {
    expect(iso(note(`date: ${date}`, "2020-01-01.md"))).toBe(expected);
  });

  it.each([
    ["2024-03-05 Soup.md", "2024-03-04T23:00:00.000Z"],
    ["202403051030 Soup.markdown", "2024-03-05T09:30:00.000Z"],
    ["Order 20249999.md", null],
  ])("falls back on the name %s", (name, expected) => {
    expect(iso(note("date:", name))).toBe(expected);
  });

  it.each([
    ["n.md", "date: 03-02-2024 06:24 PM", "2024-02-03T17:24:00.000Z", "I took 2024-02-03"],
    ["01-02-2024.md", "title: A", "2024-01-31T23:00:00.000Z", "I took 2024-02-01"],
    ["n.md", "date: 2023-02-30", null, "dated today"],
    ["n.md", "created: last spring", null, "dated today"],
  ])("%s with %s is kept, with a remark", (name, field, date, remark) => {
    const { notes, toCheck } = read(name, `---\n${field}\n---\nBody`);

    expect(notes.map(iso)).toEqual([date]);
    expect(toCheck).toMatchObject([{ why: expect.stringContaining(remark) }]);
  });

  it("names the line of broken front matter", () => {
    expect(() => note("tags: a\ntitle: One: two")).toThrow(/^Line 3: The front matter/);
  });

  it("keeps prose between two rules", () => {
    expect(note("Just a thought").text).toBe("---\nJust a thought\n---\n\nBody");
  });

  it("stays a note when it quotes an export", () => {
    expect(read("n.md", "Columns:\n\ntitle,url,time_added\n").kind).toBe("Markdown notes");
  });

  it("is left out when empty", () => {
    expect(read("n.md", "\n").leftOut).toEqual([{ what: "n.md", why: "It is empty." }]);
  });
});

describe("our own Markdown export", () => {
  const exported = `---
id: 7
kind: memory
created: "2024-03-05T10:30:00.123Z"
tags:
  - "no"
read: "2024-03-06T00:00:00.000Z"
archived: "2024-03-07T00:00:00.000Z"
---

# One
---
Two
`;

  it("reads back", () => {
    expect(read("one-7.md", exported).notes).toEqual([
      {
        url: null,
        title: null,
        text: "# One\n---\nTwo",
        tags: ["no"],
        savedAt: Date.parse("2024-03-05T10:30:00.123Z"),
        read: true,
        archived: true,
        memory: true,
        isWriting: true,
      },
    ]);
  });

  it("reads back when the notes share one file", () => {
    const [one] = read("one-7.md", exported).notes;
    expect(read("notes.md", `${exported}\n${exported}`).notes).toEqual([one, one]);
  });
});
