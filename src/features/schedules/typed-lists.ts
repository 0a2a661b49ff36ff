import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { typedAddress } from "../../io/net/links.ts";
import { notAnAddress } from "../../io/net/typed-address.ts";
import { addressesIn } from "../../language/index.ts";

/** Addresses with spaces, commas or line breaks between. A bad one is refused with its line. */
export function typedAddresses(text: string): string[] {
  const lines = text.trim().split(/\r?\n/);

  const addresses = lines.flatMap((line, index) =>
    addressesIn(line).map((word) => {
      try {
        return typedAddress(word);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;

        throw lines.length === 1
          ? notAnAddress(word)
          : new UserError(
              phrase(
                "Line {line} has “{word}”, which is not a web address. Write it like example.com/feed.",
                { line: index + 1, word: oneLine(word, 80) },
              ),
            );
      }
    }),
  );

  return [...new Set(addresses)];
}

export function typedOneAddress(text: string): string {
  const [address, second] = typedAddresses(text);
  if (second) throw new UserError(phrase("That is more than one address. This setting takes one."));
  if (!address) throw notAnAddress(text);

  return address;
}

export { addressesIn, typedTags, typedWords } from "../../language/index.ts";
