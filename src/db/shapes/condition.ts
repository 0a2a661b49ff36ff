import { z } from "zod";

/** `{client: "GB"}` tests equality, `{amount: {gt: 20}}` compares, and `all`, `any` and `not` combine. */
export const conditionSchema = z.record(z.string(), z.unknown());

export type Condition = z.infer<typeof conditionSchema>;
