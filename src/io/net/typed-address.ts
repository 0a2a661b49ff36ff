import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { hasImpossibleHost } from "./links.ts";

export function checkHost(address: string): void {
  if (hasImpossibleHost(address)) throw notAnAddress(address);
}

export function notAnAddress(text: string): UserError {
  return new UserError(
    phrase("“{text}” is not a web address. Write it like example.com/feed.", { text: oneLine(text, 80) }),
  );
}
