import { listOf, t } from "../base/text/t.ts";

const AMOUNTS = {
  reminder: (count: number) => t("{count, plural, one {# reminder} other {{count} reminders}}", { count }),
  task: (count: number) => t("{count, plural, one {# task} other {{count} tasks}}", { count }),
  event: (count: number) => t("{count, plural, one {# event} other {{count} events}}", { count }),
  schedule: (count: number) => t("{count, plural, one {# schedule} other {{count} schedules}}", { count }),
  rule: (count: number) => t("{count, plural, one {# rule} other {{count} rules}}", { count }),
  feed: (count: number) => t("{count, plural, one {# feed} other {{count} feeds}}", { count }),
  calendar: (count: number) => t("{count, plural, one {# calendar} other {{count} calendars}}", { count }),
  note: (count: number) => t("{count, plural, one {# note} other {{count} notes}}", { count }),
  list: (count: number) => t("{count, plural, one {# list} other {{count} lists}}", { count }),
  charge: (count: number) => t("{count, plural, one {# charge} other {{count} charges}}", { count }),
  subscription: (count: number) =>
    t("{count, plural, one {# subscription} other {{count} subscriptions}}", { count }),
  episode: (count: number) => t("{count, plural, one {# episode} other {{count} episodes}}", { count }),
};

type Noun = keyof typeof AMOUNTS;

/** "3 reminders, 1 schedule and 12 notes", in the order given. Empty when every count is zero. */
export function amounts(counts: Partial<Record<Noun, number>>): string {
  return listOf(
    Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? AMOUNTS[noun as Noun](count) : [])),
  );
}
