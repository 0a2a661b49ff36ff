import { UserError } from "../../base/errors.ts";
import type { Message } from "../../base/text/message.ts";
import { phrase } from "../../base/text/t.ts";
import type { Scope } from "../../engine/scope.ts";
import type { ReminderInput } from "../../features/reminders/operations.ts";
import type { ReminderLine } from "../../language/intent.ts";

/** A private chat's request that names someone other than its sender. `line.whom` has the names. */
export function remindElsewhere(_scope: Scope, _line: ReminderLine, _input: ReminderInput): Message {
  throw new UserError(
    phrase("Here I remind only you. To remind someone else, ask in a group that you share."),
  );
}
