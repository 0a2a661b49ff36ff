import { randomBytes } from "node:crypto";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { zipOf } from "../../../src/admin/archive/export/zip.ts";
import { withZip } from "../../../src/io/zip.ts";
import { written } from "../../support/data.ts";

const unpacked = (zip) =>
  withZip(written(zip, "export.zip"), async (files) => {
    const contents = {};
    for await (const { name, read } of files) contents[name] = (await buffer(read())).toString("latin1");

    return contents;
  });

test("short text, long text and sound that looks like a zip's own marks come back whole", async () => {
  const [long, sound] = ["tea ".repeat(1000), "ID3PK\x07\x08PK\x03\x04PK\x05\x06"];
  const entries = Object.entries({ "é.md": "a", "b.md": long, "c.mp3": Readable.from(Buffer.from(sound)) });

  expect(await unpacked(await buffer(zipOf(entries)))).toEqual({ "é.md": "a", "b.md": long, "c.mp3": sound });
});

test("packed data that is damaged is refused", async () => {
  const zip = await buffer(zipOf([["a.md", "tea ".repeat(1000)]]));
  zip[zip.indexOf("a.md") + 4] = 0xff;

  await expect(unpacked(zip)).rejects.toThrow("invalid block type");
});

test("a sound that cannot be read fails the zip", async () => {
  const sound = new Readable({ read: () => sound.destroy(new Error("bad sector")) });

  await expect(buffer(zipOf([["a.mp3", sound]]))).rejects.toThrow("bad sector");
});

test("sound is read only as fast as it is taken, and is closed when the reader gives up", async () => {
  const sound = new Readable({ read: () => sound.push(randomBytes(65_536)) });

  let bytes = 0;
  for await (const chunk of zipOf([["endless.mp3", sound]])) {
    bytes += chunk.length;
    if (bytes > 1e6) break;
  }

  expect(sound.destroyed).toBe(true);
});
