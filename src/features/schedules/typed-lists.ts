import { UserError } from "../../base/errors.ts";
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
              `Line ${index + 1} has “${oneLine(word, 80)}”, which is not a web address. Write it like example.com/feed.`,
            );
      }
    }),
  );

  return [...new Set(addresses)];
}

export function typedOneAddress(text: string): string {
  const [address, second] = typedAddresses(text);
  if (second) throw new UserError("That is more than one address. This setting takes one.");
  if (!address) throw notAnAddress(text);

  return address;
}

export { addressesIn, typedTags, typedWords } from "../../language/index.ts";
