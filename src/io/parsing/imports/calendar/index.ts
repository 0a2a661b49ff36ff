import { UserError } from "../../../../base/errors.ts";
import { phrase } from "../../../../base/text/t.ts";
import { folded } from "../../../../base/text/words.ts";
import type { TimeContext } from "../../../../time/context.ts";
import { componentsOf, opened, type Source } from "../../calendar/components.ts";
import { familiesOf } from "../../calendar/families.ts";
import { headerValue, isCancellation, isOldFormat, ownName } from "../../calendar/file.ts";
import { markWholeDays } from "../../calendar/whole-days.ts";
import { zoneFinder } from "../../calendar/zones.ts";
import type { Library } from "../library.ts";
import { emptyLibrary } from "../library.ts";
import { checkCount } from "../limits.ts";
import { type Plan, stemOf } from "../plan.ts";
import { entriesOf } from "./entries.ts";
import { eventPlans } from "./events.ts";
import { nameOf } from "./shared-fields.ts";
import { withSubtasks } from "./subtasks.ts";
import { todoPlans } from "./todos.ts";

export function readCalendar(path: string, text: string, context: TimeContext): Library {
  if (isOldFormat(text)) {
    throw new UserError(phrase("This is an old vCalendar 1.0 file. Export it again as iCalendar (.ics)."));
  }

  const { sources, damaged, isWhole } = componentsOf(text, checkCount);
  const named = (...names: string[]): Source[] => sources.filter(({ name }) => names.includes(name));

  const leftOut = damaged.map(({ what, why }) => ({ what, why }));
  if (!isWhole) {
    leftOut.push({
      what: phrase("Anything after the last entry"),
      why: phrase("the file is cut short. Export it again"),
    });
  }

  const library: Library = { ...emptyLibrary(phrase("Calendar")), leftOut };
  const zones = zoneFinder([...opened(named("vtimezone"))], headerValue(text, "X-WR-TIMEZONE"), context);
  const source = { file: path, calendar: calendarName(path, text) };
  const isTakenBack = isCancellation(text);

  for (const journal of opened(named("vjournal"))) {
    library.leftOut.push({
      what: nameOf(journal),
      why: phrase("it is a journal entry, not an event or a to-do"),
    });
  }

  for (const [uid, { main, changes }] of familiesOf(named("vevent", "vtodo"))) {
    try {
      markWholeDays(main, changes, zones, context.zone);

      const plans = entriesOf(uid, main, changes, zones, context.zone).flatMap((entry) =>
        entry.component.name === "vtodo"
          ? todoPlans(entry, zones, context)
          : eventPlans(entry, zones, context),
      );
      const isCancelled = isTakenBack || plans.some(({ id, ending }) => id === uid && ending === "cancelled");

      for (const plan of plans)
        library.plans.push({ ...(isCancelled ? cancelled(plan) : plan), ...source, family: uid });
    } catch (error) {
      const first = main ?? changes[0];
      if (!(error instanceof UserError && first)) throw error;

      library.leftOut.push({ what: nameOf(first), why: error.wording });
    }

    checkCount(library.plans.length);
  }

  return { ...library, plans: withSubtasks(library.plans, opened(named("vtodo"))) };
}

function calendarName(path: string, text: string): Plan["calendar"] {
  const own = ownName(text);

  return { name: folded(own || stemOf(path)), isOwnName: Boolean(own) };
}

function cancelled(plan: Plan): Plan {
  return { ...plan, timing: { kind: "none" }, ending: "cancelled" };
}
