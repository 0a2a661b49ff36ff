import { z } from "zod";
import { sameTimes } from "../../clock/arming.ts";
import { UserError } from "../../errors.ts";
import { describeTiming } from "../../time/describe.ts";
import { readTime } from "../../time/grammar/index.ts";
import { addDuration, instantOf, localDate, localTime } from "../../time/local.ts";
import { nextOccurrence, repeats } from "../../time/occurrences.ts";
import type { TimeReading, When } from "../../time/reading.ts";
import { checkTiming, ruleFromText } from "../../time/rules.ts";
import { presetSchema, type Timing } from "../../time/timing.ts";
import { MINUTE } from "../../time/units.ts";
import { canonicalZone } from "../../time/zones.ts";
import { readingContext, type Scope, zoneOf } from "../../workspaces/scope.ts";

export const ruleFields = {
  timeWords: z.string().optional().describe("All the user's words for the time and repeat, copied exactly"),
  cron: z.string().optional().describe("Five fields, local time"),
  rrule: z.string().optional().describe("Such as FREQ=MONTHLY;BYDAY=1MO;BYHOUR=9;BYMINUTE=0, local time"),
  timezone: z.string().optional().describe("IANA name, only if the user names a zone or place for it"),
};

export const instantFields = {
  in: z.string().optional().describe("ISO duration from now, such as PT20M or P3D"),
  at: z.string().optional().describe("Local time, YYYY-MM-DDTHH:MM, never UTC"),
};

const proposalSchema = z.object({ ...ruleFields, ...instantFields, preset: presetSchema.optional() });
type Proposal = z.infer<typeof proposalSchema>;

/** Naming the user's own zone pins nothing: models send it out of habit. */
export function pinnedZone(scope: Scope, named: string | undefined): string | null | undefined {
  if (named === undefined) return undefined;

  const zone = canonicalZone(named);
  if (!zone) throw new UserError(`timezone: "${named}" is not an IANA name such as Europe/Berlin.`);

  return zone === zoneOf(scope) ? null : zone;
}

/**
 * The model proposes a time, and the user's own words check it. Returns null when neither names one,
 * and throws, for the model to try again, when they disagree.
 */
export function checkProposal(
  scope: Scope,
  proposal: Proposal,
  item: { timezone: string | null; isNew: boolean },
): TimeReading | null {
  const context = readingContext(scope, item);
  const timing = proposedTiming(scope, proposal, item);
  const words = proposal.timeWords === undefined ? null : readTime(proposal.timeWords, context);

  if (!timing) {
    if (words?.kind === "unclear")
      throw new UserError("I cannot read timeWords alone. Pass the time as well.");
    return words;
  }

  if (
    words?.kind === "question" &&
    words.choices.every((choice) => repeats(choice.timing) || !repeats(timing))
  )
    return words;

  checkTiming(timing, context.zone, context.now);
  if (words?.kind !== "understood") return { kind: "understood", timing };

  const agrees = (when: When): boolean => agree(scope, { timing, zone: context.zone }, when, item.isNew);
  if (agrees(words)) return { kind: "understood", timing };
  if (words.alternative && agrees(words.alternative)) {
    return {
      kind: "understood",
      timing,
      alternative: { ...words, label: describeTiming(words.timing, context) },
    };
  }

  throw new UserError(
    `Nothing was stored: "${proposal.timeWords}" means ${describeTiming(words.timing, context)}, but you passed ` +
      `${describeTiming(timing, context)}. If the words are complete, call again with timeWords and no other time field.`,
  );
}

function proposedTiming(
  scope: Scope,
  proposal: Proposal,
  item: { timezone: string | null },
): Timing | undefined {
  const context = readingContext(scope, item);
  const rule = (field: string, text: string): Timing => {
    const timing = ruleFromText(text, context);
    if (!timing) throw new UserError(`${field}: "${text}" is not valid.`);

    return timing;
  };

  const { cron, rrule, preset, at, in: duration } = proposal;
  const [timing, ...others] = [
    cron !== undefined && rule("cron", cron),
    rrule !== undefined && rule("rrule", rrule),
    preset !== undefined && ({ kind: "preset", preset } as const),
    duration !== undefined &&
      ({ kind: "once", at: addDuration(context.now, context.zone, duration) } as const),
    at !== undefined && ({ kind: "once", at: instantOf(at, context.zone) } as const),
  ].filter((given) => given !== false);

  const { timezone } = item;
  if (
    timing &&
    others.some((other) => !sameTimes(scope, { timing, timezone }, { timing: other, timezone }))
  ) {
    throw new UserError("Pass only one of cron, rrule, preset, in and at.");
  }

  return timing;
}

function agree(
  scope: Scope,
  proposed: { timing: Timing; zone: string },
  words: When,
  isNew: boolean,
): boolean {
  const wordsZone = words.zone ?? proposed.zone;
  const first = nextOccurrence(proposed.timing, proposed.zone, scope.saidAt) ?? 0;
  const firstByWords = nextOccurrence(words.timing, wordsZone, scope.saidAt) ?? 0;

  if (isNew && repeats(words.timing)) {
    return sameTimes(
      scope,
      { timing: proposed.timing, timezone: proposed.zone },
      { timing: words.timing, timezone: wordsZone },
    );
  }
  if (Math.abs(first - firstByWords) < MINUTE) return true;
  if (isNew && !repeats(proposed.timing)) return false;

  // "Make that 9" or "move it to Friday" names only a part, and the rest comes from what was stored.
  const onDial = (at: number): string =>
    localTime(at, wordsZone).replace(/^\d+/, (hour) => String(Number(hour) % 12));
  const sameDay = localDate(first, wordsZone) === localDate(firstByWords, wordsZone);

  return onDial(first) === onDial(firstByWords) || (!isNew && (sameDay || repeats(words.timing)));
}
