// The one way by which a group's items reach a private chat: the title and times of what is for that person, while
// Telegram confirms that they are in the group. Nothing of it is stored there, so each showing asks again.
import { dotted, type Rich, rich } from "../../base/text/rich.ts";
import { t } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { runs, tasks, type Workspace } from "../../db/tables.ts";
import { groupsWith } from "../../engine/access/members.ts";
import { standingIn } from "../../engine/access/membership.ts";
import { longRead } from "../../engine/patience.ts";
import { getsReceipt, type Scope, scopeFor, timeContext, zoneOf } from "../../engine/scope.ts";
import { formatTime } from "../../language/format.ts";
import { isWholeDay } from "../../time/whole-day.ts";
import { formatDue } from "../tasks/deadlines.ts";
import { furtherTimes, itemMark } from "./cards/agenda.ts";
import { findingTheirs, mayBeFor, overdueFirst, type Sought, type Theirs, timeIn } from "./theirs.ts";

export const GROUP_MARK = "👥";

export interface GroupEntry extends Theirs {
  group: Workspace;
  /** `at` for this reader. A deadline with no hour stays on its date. */
  shownAt: number;
}

export interface FromGroups {
  entries: GroupEntry[];
  /** Says that a group is left out, as Telegram would not confirm that they are in it. */
  doubt: string | null;
}

/** The groups that the bot has seen this private chat's person in. */
export function groupsOf({ core, workspace }: Scope): Workspace[] {
  return groupsWith(core, workspace.chatId).filter(({ state }) => state === "active");
}

/** Empty in a group, and for a key or a sign-in, which belong to one chat. */
export function fromGroups(scope: Scope, sought: Sought): FromGroups {
  const userId = scope.workspace.chatId;
  const groups = (scope.workspace.isGroup || !getsReceipt(scope) ? [] : groupsOf(scope))
    .map((group) => ({ ...scopeFor(scope.core, group), now: scope.now }))
    .filter((there) => there.rows(tasks).first(mayBeFor(userId)))
    .map((there) => ({ there, standing: standingIn(there, userId) }));

  const entries = groups.flatMap(({ there, standing }) =>
    standing === "member" ? entriesIn(scope, there, sought) : [],
  );
  const isUnsure = groups.some(({ standing }) => standing === "hidden" || standing === "unreachable");

  return {
    entries: entries.sort((one, other) =>
      overdueFirst({ ...one, at: one.shownAt }, { ...other, at: other.shownAt }),
    ),
    doubt: isUnsure
      ? t("Telegram does not confirm that you are in one of your groups, so its items are left out.")
      : null,
  };
}

function entriesIn(scope: Scope, there: Scope, sought: Sought): GroupEntry[] {
  const [zone, ownZone] = [zoneOf(there), zoneOf(scope)];
  const finding = findingTheirs(there, scope.workspace.chatId, { ...sought, readIn: ownZone });

  return longRead(there, "theirs", finding).map((entry) => ({
    ...entry,
    group: there.workspace,
    shownAt: timeIn(entry.task, entry.at, zone, ownZone),
  }));
}

/** A long read does not see what the same press has just finished. */
export function isStillOpen({ core }: Scope, { group, task, runId }: GroupEntry): boolean {
  const { rows } = scopeFor(core, group);
  const { status, completedAt } = rows(tasks).get(task.id) ?? {};

  return (
    status !== "done" && completedAt === task.completedAt && rows(runs).get(runId ?? 0)?.answer !== "done"
  );
}

export const groupLabel = ({ title }: Workspace): string =>
  `${GROUP_MARK} ${oneLine(title ?? t("a group"), 30)}`;

/** Under the heading of its day, or else with its day. */
export function groupLine(
  scope: Scope,
  { task, shownAt, as, more, group }: GroupEntry,
  isDated = as === "overdue",
): Rich {
  const time =
    !isDated && !isWholeDay(shownAt, zoneOf(scope)) && `${formatTime(shownAt, timeContext(scope))} `;

  return dotted(
    rich(time, as === "snooze" && "💤 ", itemMark(task), oneLine(task.title, 60)),
    isDated && formatDue(scope, shownAt),
    furtherTimes(more),
    groupLabel(group),
  );
}
