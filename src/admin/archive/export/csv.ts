/** A file's lines. None when there are no rows. */
export function* csvOf(header: string, rows: Iterable<string[]>): Generator<string> {
  // Without the byte order mark, Excel does not read UTF-8.
  let start = `\ufeff${header}\r\n`;

  for (const cells of rows) {
    yield `${start}${cells.join(",")}\r\n`;
    start = "";
  }
}

/** A spreadsheet runs a cell that starts like a formula. Where it splits at semicolons, one starts there too. */
export function textCell(text: string): string {
  const inert = text.replace(/\p{Cc}+/gu, " ").replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");

  return `"${inert.replaceAll('"', '""')}"`;
}
