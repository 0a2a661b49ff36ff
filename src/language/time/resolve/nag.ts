import { UserError } from "../../../base/errors.ts";
import { phrase, t } from "../../../base/text/t.ts";
import { nextOccurrence } from "../../../time/occurrences.ts";
import { DEFAULT_NAGS, type Nag, type Timing } from "../../../time/timing.ts";
import { DAY } from "../../../time/units.ts";
import { roughMs } from "../lengths.ts";
import {
  DAY_SLOTS,
  hasAny,
  LIMIT_SLOTS,
  omit,
  type Parts,
  pick,
  repeats,
  slotsOf,
  TIME_SLOTS,
} from "../parts.ts";
import { endOf } from "./bounds.ts";
import { type Setting, Unread } from "./branches.ts";
import { checkCount } from "./ending.ts";

/** A repeat that lasts "until it's done", or one that follows "nag me", is a nag. */
export function withNag(parts: Parts): Parts {
  const { nag, intervalMs, every, untilDone } = parts;
  if (!nag && !untilDone) return parts;

  if (nag?.everyMs !== undefined) {
    // The ending may stand apart: "nag me every 5 minutes to stretch until 6pm".
    const ending = repeats(parts) ? pick(parts, "untilDone") : pick(parts, ...LIMIT_SLOTS);
    return { ...omit(parts, ...slotsOf(ending)), nag: { ...nag, ...ending } };
  }

  if (intervalMs !== undefined && !hasAny(parts, "window", "minutePast")) {
    const ending = { ...nag, ...pick(parts, ...LIMIT_SLOTS), everyMs: intervalMs };
    return { ...omit(parts, "intervalMs", ...LIMIT_SLOTS), nag: ending };
  }

  if (!untilDone && !nag?.untilDone) return omit(parts, "nag");
  if (!repeats(parts)) return { ...omit(parts, "untilDone"), nag: { ...nag } };
  if (every?.unit !== "days" || hasAny(parts, "weekdays", "except") || (parts.clocks?.length ?? 0) > 1) {
    throw new Unread(t("I can't tell how often to nag."));
  }

  const first = hasAny(parts, ...TIME_SLOTS, "start") ? {} : { periods: ["morning" as const] };
  const ending = { ...nag, ...pick(parts, ...LIMIT_SLOTS), everyMs: every.amount * DAY };
  return { ...omit(parts, "every", ...LIMIT_SLOTS), ...first, nag: ending };
}

export function nagOf(
  limit: Parts,
  everyMs: number,
  timing: Timing,
  isAlone: boolean,
  setting: Setting,
): Nag {
  const { now, zone } = setting.context;
  const first = nextOccurrence(timing, zone, now) ?? now;
  const lengths: number[] = [];

  if (timing.kind !== "once" && limit.until && hasAny(limit.until, ...DAY_SLOTS)) {
    throw new Unread(t("I can't tell whether that day ends the repeat or the nagging."));
  }

  // With no time of its own, the first ring is already the first nag.
  const used = isAlone ? everyMs : 0;
  if (limit.count !== undefined) checkCount(limit.count);
  if (limit.count !== undefined) lengths.push(limit.count * everyMs - used);
  if (limit.span) lengths.push(roughMs(limit.span) - used);
  if (limit.until) lengths.push(endOf(limit.until, first - used, setting) - first);

  const forMs = lengths.length > 0 ? Math.min(...lengths) : DEFAULT_NAGS * everyMs;
  if (forMs < 0 || (forMs < everyMs && !isAlone))
    throw new UserError(phrase("The nagging would end before it starts."));

  return { everyMs, forMs: Math.max(forMs, 1) };
}
