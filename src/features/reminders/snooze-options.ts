import { t } from "../../base/text/t.ts";
import { type Scope, timeContext } from "../../engine/scope.ts";
import { formatTime } from "../../language/format.ts";
import { atTimeOfDay, localTime } from "../../time/local.ts";
import { HOUR, MINUTE } from "../../time/units.ts";

interface SnoozeOption {
  key: "10m" | "1h" | "evening" | "tomorrow";
  label: string;
  until: number;
}

export function snoozeOptions(scope: Scope): SnoozeOption[] {
  const context = timeContext(scope);
  const { now, zone, dayParts } = context;

  // Before 04:00, "tomorrow" means the morning that is about to come.
  const smallHours = localTime(now, zone) < "04:00";
  const morning = atTimeOfDay(now, zone, dayParts.default, smallHours ? 0 : 1);
  const time = formatTime(morning, context);

  const options: SnoozeOption[] = [
    { key: "10m", label: t("10 minutes"), until: now + 10 * MINUTE },
    { key: "1h", label: t("1 hour"), until: now + HOUR },
    { key: "evening", label: t("This evening"), until: atTimeOfDay(now, zone, dayParts.evening) },
    { key: "tomorrow", label: smallHours ? t("Today {time}", { time }) : t("Tomorrow"), until: morning },
  ];

  return options.filter(({ until }) => until > now);
}
