import { z } from "zod";
import { decimalOf } from "../../../src/features/money/amounts.ts";
import {
  deleteTransaction,
  listTransactions,
  saveTransaction,
} from "../../../src/features/money/operations.ts";
import { instant, iso } from "../fields.ts";
import { resourceEndpoints } from "../resource.ts";
import { DATE_TIME, instantIn } from "../times.ts";

export const transactionEndpoints = resourceEndpoints({
  kind: "transaction",
  creates: "Logs a charge. Repeated ones become a subscription.",
  isTool: false,
  fields: saveTransaction.input
    .pick({ amount: true, currency: true, merchant: true, tags: true })
    .extend({ spentAt: z.string().optional().describe(DATE_TIME) }),
  view: z
    .object({
      id: z.number().int(),
      merchant: z.string(),
      amount: z.string().describe("Exact digits, such as 15.99"),
      currency: z.string(),
      spentAt: instant,
      tags: z.array(z.string()),
      createdAt: instant,
    })
    .meta({ id: "Transaction" }),

  viewOf: (_scope, charge) => ({
    ...charge,
    amount: decimalOf(charge),
    spentAt: iso(charge.spentAt),
    createdAt: iso(charge.createdAt),
  }),

  list(scope, page) {
    const { transactions, total } = listTransactions(scope, page);

    return { items: transactions, total };
  },

  save(scope, { spentAt: text, ...fields }, stored) {
    const spentAt = text === undefined ? undefined : instantIn(scope, "spentAt", text);

    return saveTransaction(scope, { ...fields, spentAt, id: stored?.id });
  },

  remove: deleteTransaction,
});
