import { UserError } from "../../../base/errors.ts";

const MEGABYTES = 20;
const INNER_ZIP_MEGABYTES = 100;
const ITEMS = 50_000;
const FIX = "Split it into smaller files and import each.";

const MOST_BYTES = MEGABYTES * 1024 * 1024;

export function checkSize(bytes: number): void {
  if (bytes > MOST_BYTES) {
    throw new UserError(`This file holds over ${MEGABYTES} MB of text, which is the limit. ${FIX}`);
  }
}

export function checkInnerZips(bytes: number): void {
  if (bytes > INNER_ZIP_MEGABYTES * 1024 * 1024) {
    throw new UserError(
      `The zips inside this zip hold over ${INNER_ZIP_MEGABYTES} MB, which is the limit. Unpack it, and import each.`,
    );
  }
}

export function checkCount(items: number): void {
  if (items > ITEMS) {
    throw new UserError(
      `This file holds over ${ITEMS.toLocaleString("en")} items, which is the limit. ${FIX}`,
    );
  }
}
