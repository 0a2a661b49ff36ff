import { oneLine, type Page, t } from "../../src/plugin-api.ts";

const EXTENSION = /\.[a-z][a-z\d]{1,3}$/i;
const SAYS_NOTHING =
  /^(audio|video|media|default|download|file|index|listen|play|stream|[\da-f -]{16,}|\P{L}*)$/iu;

/** The first of the file's names that has words in it. */
export function titleOf(address: string, { url, headers }: Page): string {
  const disposition = headers["content-disposition"] ?? "";
  const offered =
    /filename\*=utf-8''([^;]+)/i.exec(disposition) ?? /filename=\s*"?((?<=")[^"]+|[^";]+)/i.exec(disposition);

  const name = [offered?.[1], lastPart(address), lastPart(url)]
    .map((file) => asWords(file ?? ""))
    .find((words) => !SAYS_NOTHING.test(words));
  const site = new URL(address).hostname.replace(/^www\./, "");

  return name ?? (site ? t("Recording from {site}", { site }) : t("Recording from a file"));
}

function lastPart(address: string): string | undefined {
  const part = new URL(address).pathname.split("/").at(-1) ?? "";

  // "/get" and "/fetch.php" name the server's script, not the recording.
  return /^\w+(\.(php|as[ph]x?|cgi|jsp))?$/i.test(part) ? undefined : part;
}

function asWords(file: string): string {
  // Unlike decodeURIComponent, this takes a stray percent sign.
  const name = new URLSearchParams(`name=${file.replaceAll("&", "%26")}`).get("name") ?? "";
  const words = name.replace(EXTENSION, "").replace(name.includes(" ") ? /_/g : /[_-]/g, " ");

  return oneLine(words, 120).replace(/^./u, (first) => first.toUpperCase());
}
