import { UserError } from "../../../base/errors.ts";
import { phrase } from "../../../base/text/t.ts";

const MEGABYTES = 20;
const INNER_ZIP_MEGABYTES = 100;
const ITEMS = 50_000;

export function checkSize(bytes: number): void {
  if (bytes > MEGABYTES * 1024 * 1024) {
    throw new UserError(
      phrase(
        "This file holds over {most} MB of text, which is the limit. Split it into smaller files and import each.",
        { most: MEGABYTES },
      ),
    );
  }
}

export function checkInnerZips(bytes: number): void {
  if (bytes > INNER_ZIP_MEGABYTES * 1024 * 1024) {
    throw new UserError(
      phrase(
        "The zips inside this zip hold over {most} MB, which is the limit. Unpack it, and import each.",
        { most: INNER_ZIP_MEGABYTES },
      ),
    );
  }
}

export function checkCount(items: number): void {
  if (items > ITEMS) {
    throw new UserError(
      phrase(
        "This file holds over {most, number} items, which is the limit. Split it into smaller files and import each.",
        { most: ITEMS },
      ),
    );
  }
}
