import { expect, test } from "vitest";
import { read } from "./files.ts";

const URL = "https://a.example/rye";

test("Raindrop's columns are all read", () => {
  const file = `id,title,note,excerpt,url,folder,tags,created,cover,favorite
1,Rye,in winter,A dark loaf,${URL},Food/Bread,"baking, home",2023-05-01T10:00:00.000Z,https://a.example/c.jpg,false`;

  expect(read("a.csv", file).notes).toMatchObject([
    {
      url: URL,
      title: "Rye",
      text: "in winter\nA dark loaf",
      tags: ["Food", "Bread", "baking", "home"],
      savedAt: Date.parse("2023-05-01T10:00Z"),
    },
  ]);
});

test.each([
  ["a.csv", `Name;Link\nRye;${URL}`],
  ["a.csv", `My links\n\nTitle,Address\nRye,${URL}`],
  ["a.tsv", `URL\tTitle\n${URL}\tRye`],
  ["a.csv", `Название,Ссылка\nRye,${URL}`],
  ["a.csv", `Rye,${URL}`],
  ["a.csv", `"${URL}";"Rye"`],
  ["a.csv", "title,url\nRye,a.example/rye"],
  ["a.txt", `${URL} | Rye`],
  ["a.txt", `1. Rye - ${URL}`],
  ["a.txt", `- [Rye](${URL})`],
])("%s with %j is a link and its title", (name, file) => {
  expect(read(name, file)).toMatchObject({ notes: [{ url: URL, title: "Rye" }], leftOut: [] });
});

test.each([
  ["a.txt", `${URL}\r\n\r\nwww.b.example\r\n`],
  ["a.txt", `${URL}, https://www.b.example`],
  ["a.csv", `url\n${URL}\nwww.b.example`],
  ["a.csv", `${URL}\nhttps://www.b.example`],
])("%s with %j is two links", (name, file) => {
  expect(read(name, file).notes).toMatchObject([
    { url: URL, title: null },
    { url: "https://www.b.example", title: null },
  ]);
});

test("a column that I don't know is kept as words", () => {
  expect(read("a.csv", `title,url,shop\nRye,${URL},Mill Lane`).notes[0].text).toBe("Mill Lane");
});

test("a line with no link is named", () => {
  expect(read("a.txt", `To read\n${URL}`).leftOut).toMatchObject([{ what: "To read" }]);
});

test.each([
  ["a.csv", `name,url,username,password,note\nBank,${URL},ana,hunter2,PIN 1234`],
  ["a.txt", `Dear Bo,\nthe recipe is at ${URL} now.\nLove,\nAna`],
])("%s with %j is no list of links", (name, file) => {
  expect(read(name, file)).toBeNull();
});
