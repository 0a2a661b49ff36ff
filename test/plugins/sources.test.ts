import { expect, test } from "vitest";
import { article } from "../../plugins/article/index.ts";
import { pdf } from "../../plugins/pdf/index.ts";
import { text } from "../../plugins/text/index.ts";
import { openSites } from "./sites.ts";

function pdfSaying(words: string) {
  const stream = `BT /F1 12 Tf 20 100 Td (${words}) Tj ET`;

  return Buffer.from(`%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 400 200]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>> endobj
4 0 obj <</Length ${stream.length}>> stream\n${stream}\nendstream endobj
5 0 obj <</Type/Font/Subtype/Type1/BaseFont/Helvetica>> endobj
trailer <</Root 1 0 R>>
%%EOF`);
}

test.each([
  ["text/html; charset=utf-8", "/", "<p>Hi", ["article"]],
  ["application/xhtml+xml", "/", "<html>", ["article"]],
  [undefined, "/", "\n<!DOCTYPE html>", ["article"]],
  ["text/html", "/README.md", "<html>", ["article"]],
  ["application/pdf", "/", "%PDF-1.7", ["pdf"]],
  ["application/octet-stream", "/", "%PDF-1.7", ["pdf"]],
  ["text/html", "/download", "%PDF-1.7", ["pdf"]],
  ["text/plain", "/", "Hi", ["text"]],
  ["text/markdown", "/", "# Hi", ["text"]],
  ["application/octet-stream", "/README.md", "# Hi", ["text"]],
  ["application/octet-stream", "/setup.exe", "MZ", []],
  ["image/png", "/cat.png", "PNG", []],
  ["video/mp4", "/cat.mp4", "ftyp", []],
])("%s at %s that starts with %j is read by %j", (type, path, body, expected) => {
  const page = {
    url: `https://site.example${path}`,
    headers: { "content-type": type },
    bytes: Buffer.from(body),
  };

  expect([article, pdf, text].filter((source) => source.matchesPage(page)).map(({ type }) => type)).toEqual(
    expected,
  );
});

test("an article goes by the address where its redirects end", async () => {
  const sites = await openSites();
  sites.redirect("https://short.example/1", "https://blog.example/tides");
  sites.article("https://blog.example/tides", { title: "On tides", text: "The moon pulls the sea." });

  expect(await sites.read(article, "https://short.example/1")).toEqual({
    title: "On tides",
    text: "The moon pulls the sea.",
    url: "https://blog.example/tides",
  });
});

test("a page that only a script would fill cannot be read", async () => {
  const sites = await openSites();
  sites.serve("https://app.example/", '<html><body><div id="root"></div><script>go()</script></body></html>');

  await expect(sites.read(article, "https://app.example/")).rejects.toThrow(/text/);
});

test("a PDF gives its text, and one with none says so", async () => {
  const sites = await openSites();
  sites.serve("https://site.example/paper", pdfSaying("Tides explained"));
  sites.serve("https://site.example/scan", pdfSaying(""));

  expect((await sites.read(pdf, "https://site.example/paper")).text).toBe("Tides explained");
  await expect(sites.read(pdf, "https://site.example/scan")).rejects.toThrow(/text/);
});

test.each([
  ["Tides\n\nThe moon pulls.", "Tides"],
  ["[![build](b.svg)](ci)\n\n# Tides\n\nThe moon pulls.", "Tides"],
  ['---\ndate: 2020\ntitle: "Tides"\n---\nThe moon pulls.', "Tides"],
  ["1 2 3", null],
])("the text %j has the title %j", async (body, title) => {
  const sites = await openSites();
  sites.serve("https://site.example/a.md", body);

  expect(await sites.read(text, "https://site.example/a.md")).toMatchObject({ title, text: body });
});
