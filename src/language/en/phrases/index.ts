// Readers of what people type beside times: charges, tasks, conditions and settings.
export { type TypedCharge, whyNoCharge } from "./charge.ts";
export { readPastDay } from "./charge-day.ts";
export { readCharges } from "./charges.ts";
export type { Field } from "./comparison.ts";
export { readTypedCondition, readTypedTest } from "./condition.ts";
export { currenciesFor, currencyIn } from "./currencies.ts";
export * from "./entries.ts";
export { readEstimate, readMinutes, readNotices } from "./lengths.ts";
export { addressesIn, isLikeAddress, typedTags, typedWords, wordsAmong } from "./lists.ts";
export { merchantKeyOf } from "./merchants.ts";
export { PLURAL_ENDING, STOP_WORDS } from "./search.ts";
export { typedMinutes, typedNumber, typedYesOrNo } from "./settings.ts";
export { asTyped } from "./spoken.ts";
export {
  deadlineFilterIn,
  isLabelledTask,
  isNothing,
  readTypedTask,
  stepsIn,
  type TypedTask,
  taskTextIn,
} from "./task.ts";
export { onThatDay } from "./task-deadline.ts";
export { nightEnds, workingHoursIn } from "./working-hours.ts";
