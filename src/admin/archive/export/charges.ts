import { decimalOf } from "../../../features/money/amounts.ts";
import { localDate } from "../../../time/local.ts";
import type { ExportedRow } from "../format.ts";
import { csvOf, textCell } from "./csv.ts";

/** Dated in the chat's zone. */
export function chargesCsv(charges: Iterable<ExportedRow<"transactions">>, zone: string): Generator<string> {
  function* rows(): Generator<string[]> {
    for (const charge of charges) {
      const { spentAt, merchant, currency, tags } = charge;

      yield [
        localDate(spentAt, zone),
        textCell(merchant),
        decimalOf(charge),
        currency,
        textCell(tags.join(" ")),
      ];
    }
  }

  return csvOf("date,merchant,amount,currency,tags", rows());
}
