import { t } from "../../../base/text/t.ts";
import type { TimeContext } from "../../../time/context.ts";
import { nextOccurrence } from "../../../time/occurrences.ts";
import { DEFAULT_NAGS, type Nag, type Timing } from "../../../time/timing.ts";
import { DAY, MINUTE } from "../../../time/units.ts";
import { midnightOf, toWall } from "../../../time/wall.ts";
import { formatDuration } from "../../format.ts";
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
import { type Ask, explore, type Option, type Setting } from "./branches.ts";
import { checkCount } from "./ending.ts";

export const USUAL_NAG_GAP = 15 * MINUTE;
export const NAG_GAPS = [5 * MINUTE, USUAL_NAG_GAP, 30 * MINUTE, 60 * MINUTE];

/** What was said, with any nagging in `nag`, and with what is unclear about that asked. */
export function withNag(said: Parts, { ask }: Setting): Parts {
  const parts = nagApart(said, ask);
  const { until, ...nag } = parts.nag ?? {};

  if (nag.everyMs !== undefined && nag.everyMs < MINUTE) {
    const question = t("I nag at most once a minute. Is that often enough?");
    nag.everyMs = ask({ question, options: [{ value: MINUTE, label: gapLabel(MINUTE) }] });
  }
  if (!until || !repeats(parts) || !hasAny(until, ...DAY_SLOTS))
    return parts.nag ? { ...parts, nag: { ...parts.nag, ...nag } } : parts;

  const options: Option<Parts>[] = [
    { value: { until }, label: t("The repeat ends then") },
    { value: {}, label: t("No end") },
  ];
  return {
    ...parts,
    ...ask({ question: t("Each ring has its own nags. Should the repeat end that day?"), options }),
    nag,
  };
}

const gapLabel = (ms: number): string => t("Nag every {gap}", { gap: formatDuration(ms) });

/** A repeat that lasts "until it's done", or one that follows "nag me", is a nag. */
function nagApart(parts: Parts, ask: Ask): Parts {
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

  // In "every day at 9pm, and nag me until done", the ending is the nag's, so the repeat goes on.
  const isEachRing = nag?.untilDone || hasAny(parts, "weekdays", "except") || (parts.clocks?.length ?? 0) > 1;
  if (every?.unit !== "days" || isEachRing) {
    const gaps = NAG_GAPS.map((ms) => ({ value: { nag: { ...nag, everyMs: ms } }, label: gapLabel(ms) }));
    const options = [...gaps, { value: {}, label: t("No nagging") }];

    return {
      ...omit(parts, "untilDone", "nag"),
      ...ask({ question: t("How often should each ring nag?"), options }),
    };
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

  // With no time of its own, the first ring is already the first nag.
  const used = isAlone ? everyMs : 0;
  if (limit.count !== undefined) checkCount(limit.count);
  if (limit.count !== undefined) lengths.push(limit.count * everyMs - used);
  if (limit.span) lengths.push(roughMs(limit.span) - used);
  if (limit.until) lengths.push(endOf(limit.until, first - used, setting) - first);

  const forMs = lengths.length > 0 ? Math.min(...lengths) : DEFAULT_NAGS * everyMs;
  if (forMs < 0 || (forMs < everyMs && !isAlone)) {
    const value = { everyMs, forMs: DEFAULT_NAGS * everyMs };
    const question = t("The nagging would end before it starts. Nag for up to {length} instead?", {
      length: formatDuration(value.forMs),
    });

    return setting.ask({ question, options: [{ value, label: gapLabel(everyMs) }] });
  }

  return { everyMs, forMs: Math.max(forMs, 1) };
}

/** The nagging that `limit` asks for, counted from a ring at `context.now`. Null when it would end before it starts. */
export function nagFrom(limit: Parts, everyMs: number, context: TimeContext): Nag | null {
  const today = midnightOf(toWall(context.now, context.zone));
  const branches = explore((ask) =>
    nagOf(limit, everyMs, { kind: "once", at: context.now }, false, {
      context,
      ask,
      today,
      inSmallHours: false,
    }),
  );
  const [only, ...others] = branches.filter(({ result }) => !(result instanceof Error));
  const isSure = others.length === 0 && only?.answers.every(({ fork }) => fork.settlesItself);

  return isSure && only && !(only.result instanceof Error) ? only.result : null;
}
