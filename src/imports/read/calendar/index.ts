import { UserError } from "../../../errors.ts";
import type { TimeContext } from "../../../time/context.ts";
import type { Library } from "../library.ts";
import { checkCount } from "../limits.ts";
import { emptyLibrary } from "../links.ts";
import type { Plan } from "../plan.ts";
import { componentsOf, textOf } from "./components.ts";
import { entriesOf, familiesOf } from "./entries.ts";
import { eventPlans } from "./events.ts";
import { nameOf } from "./shared-fields.ts";
import { todoPlan } from "./todos.ts";
import { zoneFinder } from "./zones.ts";

export function isCalendar(head: string): boolean {
  return /^\s*BEGIN:VCALENDAR/i.test(head);
}

export function readCalendar(text: string, context: TimeContext): Library {
  if (/^VERSION:1\.0\s*$/im.test(text)) {
    throw new UserError("This is an old vCalendar 1.0 file. Export it again as iCalendar (.ics).");
  }

  const { components, damaged } = componentsOf(text);
  const named = (...names: string[]): typeof components =>
    components.filter(({ name }) => names.includes(name));

  const library: Library = { ...emptyLibrary("Calendar"), leftOut: damaged };
  const zones = zoneFinder(named("vtimezone"), context);
  const isCancellation = /^METHOD:CANCEL\s*$/im.test(text);

  for (const journal of named("vjournal")) {
    library.leftOut.push({ what: nameOf(journal), why: "it is a journal entry, not an event or a to-do" });
  }

  for (const [uid, { main, changed }] of familiesOf(named("vevent", "vtodo"))) {
    const changes = [...changed.values()];

    // A moved time may name only what changed.
    for (const change of changes) {
      if (main && !change.hasProperty("summary"))
        change.addPropertyWithValue("summary", textOf(main, "summary"));
    }

    try {
      const plans = entriesOf(uid, main, changes, zones, context.zone).flatMap((entry) =>
        entry.component.name === "vtodo"
          ? todoPlan(entry, zones, context)
          : eventPlans(entry, zones, context),
      );
      const isCancelled =
        isCancellation || plans.some(({ id, ending }) => id === uid && ending === "cancelled");

      for (const plan of plans)
        library.plans.push({ ...(isCancelled ? cancelled(plan) : plan), family: uid });
    } catch (error) {
      const first = main ?? changes[0];
      if (!(error instanceof UserError && first)) throw error;

      library.leftOut.push({ what: nameOf(first), why: error.message });
    }

    checkCount(library.plans.length);
  }

  return library;
}

function cancelled(plan: Plan): Plan {
  return { ...plan, timing: { kind: "none" }, ending: "cancelled" };
}

/** A line may be folded in the middle of a character (RFC 5545, 3.1), so those folds go before decoding. */
export function withWholeLetters(bytes: Uint8Array): Uint8Array {
  const whole = Buffer.from(bytes)
    .toString("latin1")
    .replace(/\r?\n[ \t](?=[\x80-\xbf])/g, "");

  return Buffer.from(whole, "latin1");
}
