// Prints the file that a translator starts from: each English message, with itself as its translation.
import { extractMessages } from "./extract.ts";

const messages = extractMessages().map(({ message }) => [message, message]);

console.log(JSON.stringify(Object.fromEntries(messages), null, 2));
