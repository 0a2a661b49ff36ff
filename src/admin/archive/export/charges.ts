import { decimalOf } from "../../../features/money/amounts.ts";
import { localDate } from "../../../time/local.ts";
import type { ExportedChat } from "../format.ts";

const HEADER = "date,merchant,amount,currency,tags";

/** Oldest first, dated in the chat's zone. Null when there are none. */
export function chargesCsv({ workspace, transactions }: ExportedChat): string | null {
  const rows = transactions
    .filter(({ deletedAt }) => deletedAt === null)
    .sort((one, other) => one.spentAt - other.spentAt)
    .map((charge) =>
      [
        localDate(charge.spentAt, workspace.timezone ?? "UTC"),
        textCell(charge.merchant),
        decimalOf(charge),
        charge.currency,
        textCell(charge.tags.join(" ")),
      ].join(","),
    );

  // Without the byte order mark, Excel does not read UTF-8.
  return rows.length > 0 ? `\ufeff${[HEADER, ...rows].join("\r\n")}\r\n` : null;
}

/** A spreadsheet runs a cell that starts like a formula. Where it splits at semicolons, one starts there too. */
function textCell(text: string): string {
  const inert = text.replace(/\p{Cc}+/gu, " ").replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");

  return `"${inert.replaceAll('"', '""')}"`;
}
