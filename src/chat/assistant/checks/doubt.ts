// Words a call that waits for a press, so that the user can tell what the press would do.
import { dotted } from "../../../base/text/rich.ts";
import { t, translate } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import { configFields, jobTypeOf } from "../../../engine/plugins/config.ts";
import type { Scope } from "../../../engine/scope.ts";
import { describeProposal } from "../tools/proposal.ts";
import type { Args, Caution } from "../tools/tool.ts";
import { changedIn } from "./fields.ts";
import { type Call, contains, subjectOf, textOf } from "./heard.ts";
import { type AnyItem, namesOfItem } from "./items.ts";
import { targetOf } from "./new-time.ts";

const UNSHOWN = ["action", "operation", "id", "when", "cron", "rrule", "preset", "jobType", "trigger"];
const VERBS = ["delete", "enable", "disable", "run"] as const;

export function doubtAbout(scope: Scope, call: Call, item: AnyItem | undefined, isTimed: boolean): Caution {
  const { args } = call;
  const stored: Args = { ...item };
  const job = jobTypeOf(scope.core, { jobType: textOf(args.jobType ?? stored.jobType) });
  const newName = job ? textOf(args.name) || translate(job.title) : subjectOf(call);
  const what = item ? namesOfItem(scope, item).title : newName;

  const verb = VERBS.find((each) => each === args.action);
  if (verb) return { verb, what: oneLine(what, 300) };

  const titleOf = (key: string): string =>
    (job && configFields(job).find((field) => field.key === key)?.title) ?? key;
  const values = changedIn(args, stored).flatMap(([field, value]) => {
    if (field === "config")
      return changedIn({ ...(value as Args) }, { ...(stored.config as Args) }).map(
        ([key, setting]) => `${titleOf(key)}: ${textOf(setting)}`,
      );
    if (field === "waitingFor") return t("waiting for {name}", { name: textOf(value) });

    return UNSHOWN.includes(field) || contains(what, textOf(value)) ? [] : textOf(value);
  });
  const timed = item && "timing" in item ? item : undefined;
  const time = isTimed ? describeProposal(scope, args, targetOf(scope, call, timed)) : "";
  const shown = [time, ...values].filter(Boolean).map((value) => oneLine(value, 200));

  return {
    verb: item ? "change" : "add",
    what: oneLine(what, 300),
    details: shown.length > 0 && dotted(...shown),
  };
}
