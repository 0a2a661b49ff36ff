import { inEnglish, type Language, language, t } from "../../../base/text/t.ts";
import { capitalised } from "../../../base/text/words.ts";
import type { TimeContext } from "../../../time/context.ts";
import { cronLine } from "../../../time/recurrence/cron.ts";
import { readRuleSet } from "../../../time/recurrence/rule-set.ts";
import type { Timing } from "../../../time/timing.ts";
import { formatInstant, formatTimeOfDay } from "../../format.ts";
import { describeCron } from "./cron.ts";
import { describeRuleSet } from "./rule-set.ts";
import { joinWords, quantity } from "./words.ts";

type Repeat = Exclude<Timing, { kind: "none" | "once" }>;

export interface DescribingLanguage extends Language {
  /** Repeats are too varied for messages, so each language words them in code. Without this they are in English. */
  describeRepeat?: (repeat: Repeat, context: TimeContext) => string;
}

/** A timing in plain words. `context.zone` is the item's zone, and is not named. */
export function describeTiming(timing: Timing, context: TimeContext): string {
  if (timing.kind === "none") return t("No deadline");
  if (timing.kind === "once") return capitalised(formatInstant(timing.at, context));

  const { describeRepeat }: DescribingLanguage = language();
  return describeRepeat?.(timing, context) ?? inEnglish(() => englishRepeat(timing, context));
}

function englishRepeat(timing: Repeat, context: TimeContext): string {
  if (timing.kind === "rrule") return capitalised(describeRuleSet(readRuleSet(timing.rrule), context));
  if (timing.kind !== "afterDone") return capitalised(describeCron(cronLine(timing), context));

  const { amount, unit, time } = timing;
  const isElapsed = unit === "minutes" || unit === "hours";
  const timeWords = time && !isElapsed && `at ${formatTimeOfDay(time, context)}`;

  return joinWords(quantity(amount, unit.slice(0, -1)), "after it is done", timeWords);
}
