import type ICAL from "ical.js";
import { t } from "../../../../base/text/t.ts";
import type { Priority } from "../../../../db/schema/items.ts";
import { isCancelled, sequenceOf, textOf, textsOf } from "../../calendar/components.ts";
import { tagList } from "../links.ts";
import { type Plan, paragraphs, titleOf } from "../plan.ts";
import type { Entry } from "./entries.ts";

/** What events and to-dos have in common, with no time yet. */
export function plainPlan({ id, component, start, series, isDeleted }: Entry): Plan {
  const text = (name: string): string => textOf(component, name);
  const triggers = component.getAllSubcomponents("valarm").map((alarm) => textOf(alarm, "trigger"));

  return {
    kind: component.name === "vtodo" ? "task" : "event",
    list: null,
    id,
    isRevised: sequenceOf(component) > 0,
    timeSource: JSON.stringify([
      start,
      series,
      text("due"),
      text("duration"),
      textsOf(component, "rdate"),
      triggers,
    ]),
    title: nameOf(component),
    timing: { kind: "none" },
    timezone: null,
    ending: isDeleted || isCancelled(component) ? "cancelled" : null,
    remarks: [],
    details: paragraphs(text("description"), text("location"), text("url")),
    priority: priorityOf(Number(text("priority"))),
    tags: tagList(textsOf(component, "categories")),
  };
}

export function nameOf(component: ICAL.Component): string {
  const [firstLine = ""] = textOf(component, "description").split("\n");

  return titleOf(textOf(component, "summary") || firstLine) || t("(no title)");
}

/** RFC 5545, 3.8.1.9. Zero means that none was set. */
function priorityOf(level: number): Priority {
  if (level >= 1 && level <= 4) return "high";

  return level >= 6 ? "low" : "normal";
}
