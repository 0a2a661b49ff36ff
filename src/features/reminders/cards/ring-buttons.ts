import { type Button, type ButtonRow, inRows } from "../../../base/text/message.ts";
import { t } from "../../../base/text/t.ts";
import type { Run } from "../../../db/tables.ts";
import type { Occurrence } from "../../../engine/runs/occurrence.ts";
import type { Scope } from "../../../engine/scope.ts";
import * as actions from "../actions.ts";
import { likelySnoozes, snoozeOptions } from "../snooze-options.ts";

export interface Ring extends Occurrence {
  run: Run;
  held: boolean;
}

/** Whether a button for all is for this one too. A warning is left out, since its Done would cancel a ring. */
export function isOpen({ task, origin }: Ring): boolean {
  return origin.answer === null && origin.aheadOf === null && task.deletedAt === null && task.enabled;
}

/** For a message with one reminder. */
export function ringButtons(scope: Scope, ring: Ring): ButtonRow[] {
  const { run, task, origin } = ring;
  if (task.deletedAt !== null) return [];

  // People press a green Done to say "seen", which on a warning would cost them the ring.
  const done =
    origin.aheadOf === null
      ? actions.ringDone.button(t("✓ Done"), run.id)
      : { ...actions.ringDone.button(t("Already done"), run.id), style: undefined };
  // A skip has its Undo on its own receipt.
  if (origin.answer === "skipped") return [[done]];
  if (origin.answer !== null)
    return [[origin.answer === "snoozed" && done, actions.ringUndo.button(t("Undo"), run.id)]];

  return [
    [done, actions.ringSnoozeMenu.button(t("💤 Snooze"), run.id)],
    likelySnoozes(scope, [ring], 3).map(({ key, short }) =>
      actions.ringSnooze.button(`💤 ${short()}`, run.id, key),
    ),
  ];
}

/** For a message with several. `answered` has a bit for each line that a button for all has just answered. */
export function listButtons(scope: Scope, rings: Ring[], answered = 0, isPage = false): ButtonRow[] {
  const each = inRows(
    rings.flatMap((ring, index) => numberedButtons(ring, index + 1)),
    4,
  );
  const open = rings.filter(isOpen);
  const id = rings[0]?.run.id ?? 0;

  if (answered) return [...each, [actions.ringAllUndo.button(t("Undo"), id, answered)]];
  if (open.length < 2) return each;

  return [
    ...each,
    likelySnoozes(scope, open, 2).map(({ key, short }) =>
      actions.ringAllSnooze.button(
        isPage ? t("💤 These: {when}", { when: short() }) : t("💤 All: {when}", { when: short() }),
        id,
        key,
      ),
    ),
    [actions.ringAllDone.button(isPage ? t("✓ These are done") : t("✓ All done"), id)],
  ];
}

/** Always two, so that a press does not shift the others. They have no colour, which is kept for All done. */
function numberedButtons({ run, task, origin }: Ring, number: number): Button[] {
  if (task.deletedAt !== null)
    return [`🗑 ${number}`, "–"].map((text) => actions.ringBack.button(text, run.id));

  const done = actions.ringDone.button(origin.answer === "done" ? `✔️ ${number}` : `✓ ${number}`, run.id);

  return [
    { ...done, style: undefined },
    origin.answer === null || origin.answer === "skipped"
      ? actions.ringSnoozeMenu.button(`💤 ${number}`, run.id)
      : actions.ringUndo.button(`↩ ${number}`, run.id),
  ];
}

export function snoozeMenu(scope: Scope, { run, origin }: Ring): ButtonRow[] {
  const options = snoozeOptions(scope)
    .filter(({ until }) => until < (origin.aheadOf ?? Infinity))
    .map(({ key, label }) => actions.ringSnooze.button(label(), run.id, key));

  return [...inRows(options, 2), [actions.ringBack.button(t("‹ Back"), run.id)]];
}
