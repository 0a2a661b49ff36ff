import { createHash } from "node:crypto";
import { promisify } from "node:util";
import { crc32, deflate } from "node:zlib";

const SIDE = 1400;
const BARS = 9;
const BAR_RADIUS = 36;
const BAR_STEP = 116;

// A row of a PNG starts with a byte that names its filter.
const ROW_BYTES = 1 + SIDE * 3;

/** A white sound wave on a gradient. The seed picks the colours and the height of each bar. */
export async function drawCover(seed: string): Promise<Uint8Array> {
  const dice = createHash("sha256").update(seed).digest();
  const hue = dice.readUInt16BE(BARS) % 360;
  const rows = Buffer.alloc(SIDE * ROW_BYTES);

  for (let y = 0; y < SIDE; y++) {
    const colour = rgb(hue + (50 * y) / SIDE, 0.52 - (0.24 * y) / SIDE);
    rows.fill(colour, y * ROW_BYTES + 1, (y + 1) * ROW_BYTES);
  }

  for (let bar = 0; bar < BARS; bar++) {
    const swell = Math.sin((Math.PI * (bar + 0.5)) / BARS);
    const reach = Math.round(swell * (90 + dice.readUInt8(bar)));

    drawBar(rows, SIDE / 2 + (bar - (BARS - 1) / 2) * BAR_STEP, reach);
  }

  const header = Buffer.concat([uint32(SIDE), uint32(SIDE), Buffer.from([8, 2, 0, 0, 0])]);

  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", header),
    chunk("IDAT", await promisify(deflate)(rows)),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

function drawBar(rows: Buffer, centre: number, reach: number): void {
  for (let down = -reach - BAR_RADIUS; down <= reach + BAR_RADIUS; down++) {
    for (let across = -BAR_RADIUS; across <= BAR_RADIUS; across++) {
      const distance = Math.hypot(across, Math.max(0, Math.abs(down) - reach));
      const white = Math.min(1, Math.max(0, BAR_RADIUS - distance));
      const pixel = (SIDE / 2 + down) * ROW_BYTES + 1 + (centre + across) * 3;

      for (let at = pixel; at < pixel + 3; at++) rows[at] = 255 * white + (rows[at] ?? 0) * (1 - white);
    }
  }
}

function rgb(hue: number, lightness: number): Buffer {
  const chroma = 0.62 * Math.min(lightness, 1 - lightness);

  return Buffer.from(
    [0, 8, 4].map((offset) => {
      const turn = (offset + hue / 30) % 12;

      return Math.round(255 * (lightness - chroma * Math.max(-1, Math.min(turn - 3, 9 - turn, 1))));
    }),
  );
}

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);

  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);

  return bytes;
}
