// Readers of what people type beside times: charges, tasks, conditions and settings.
export type { TypedCharge } from "./charge.ts";
export { readPastDay } from "./charge-day.ts";
export { readCharges } from "./charges.ts";
export { currenciesFor, currencyIn } from "./currencies.ts";
export { addressesIn, isLikeAddress, typedTags, typedWords } from "./lists.ts";
export { merchantKeyOf } from "./merchants.ts";
export { doneTextIn, taskTextIn } from "./task-cues.ts";
