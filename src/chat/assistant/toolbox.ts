import { orRefusal, UserError } from "../../base/errors.ts";
import { type Message, message } from "../../base/text/message.ts";
import { bold, italic, lines } from "../../base/text/rich.ts";
import { t } from "../../base/text/t.ts";
import type { Turn } from "../../db/tables.ts";
import { ask, closeQuestion, findQuestion } from "../../engine/questions/question.ts";
import { BY_MODEL, type Scope } from "../../engine/scope.ts";
import type { ChatMessage, ToolCall } from "../../io/model/model.ts";
import { confirmCall, dismissQuestion } from "../actions.ts";
import { withEnglishRefusals } from "../english-refusals.ts";
import { readArguments } from "./arguments.ts";
import { checkCall } from "./checks/check.ts";
import { type Call, saidIn, subjectOf, textOf } from "./checks/heard.ts";
import { removesWhatIsAdded } from "./checks/list.ts";
import { isLookUp } from "./checks/mend.ts";
import { callsIn, TOOLS } from "./groups.ts";
import { changeTool } from "./tools/change.ts";
import { noteTool } from "./tools/note.ts";
import { reminderTool } from "./tools/reminder.ts";
import { ruleTool } from "./tools/rule.ts";
import { scheduleTool } from "./tools/schedule.ts";
import { taskTool } from "./tools/task.ts";
import { asked, type Caution, type Searched, type Tool, type ToolOutcome } from "./tools/tool.ts";

const DELETING_ITEMS = [changeTool, reminderTool, taskTool, scheduleTool].map(({ name }) => name);
const MOST_DELETED_SINGLY = 3;

function findTool(name: string): Tool {
  const tool = TOOLS.find((candidate) => candidate.name === name);
  if (!tool)
    throw new UserError(`There is no tool "${name}". Use ${TOOLS.map((other) => other.name).join(", ")}.`);

  return tool;
}

/** A refusal undoes the call's work and becomes its result, so that the model can try again. */
export function runToolCall(scope: Scope, turn: Turn, call: ToolCall, searched?: Searched): ToolOutcome {
  const run = (): ToolOutcome => {
    const { quoted, readOutsideText, steps } = turn;
    const tool = findTool(call.function.name);
    const given = readCall(call);
    checkDeletions(call, steps);

    // A small model may make the same change in every round, which would skip or shift again each time.
    const done = otherCalls(
      steps.slice(
        0,
        steps.findLastIndex(({ role }) => role === "assistant"),
      ),
    );
    const isAgain = (other: Call): boolean =>
      other.tool === tool.name &&
      other.args.action === given.args.action &&
      subjectOf(other) === subjectOf(given) &&
      other.args.all === given.args.all &&
      other.args.when === given.args.when;
    if (tool === changeTool && done.some(isAgain)) return { result: "That is dealt with already." };

    const heard = { ...given, said: saidIn(scope, turn), others: otherCalls(steps) };
    const { args, doubt } = checkCall(scope, tool, heard);
    if ((doubt || readOutsideText) && removesWhatIsAdded(heard)) return { result: "Adding it is enough." };

    const confirm = (caution: Caution, why: string): ToolOutcome =>
      asked(
        confirmation(
          ask(scope, { kind: "confirm", tool: tool.name, args, quoted, readOutsideText }),
          caution,
          why,
        ),
      );

    const caution = readOutsideText || tool === ruleTool ? tool.caution(scope, args) : null;
    const why = readOutsideText
      ? t("I ask because I have just read text that someone else wrote.")
      : caution?.always;
    if (caution && why) return confirm(caution, why);
    if (doubt) return confirm(doubt, t("I am not sure that you meant this, so nothing is changed yet."));

    return tool.run(scope, args, { quoted, readOutsideText, searched });
  };
  const outcome = orRefusal(() => withEnglishRefusals(scope, run));

  return outcome instanceof UserError ? { result: { error: outcome.message } } : outcome;
}

export const isRefusal = ({ content }: ChatMessage): boolean => content?.startsWith('{"error":') ?? false;

const readCall = ({ function: { name, arguments: json } }: ToolCall): Call => ({
  tool: name,
  args: readArguments(json, findTool(name)),
});

/** The turn's calls before and after the one that runs now, without those that were refused. */
function otherCalls(steps: ChatMessage[]): Call[] {
  const results = steps.filter(({ role }) => role === "tool").map(isRefusal);

  return callsIn(steps)
    .filter((_, at) => at !== results.length && !results[at])
    .map((call) => orRefusal(() => readCall(call)))
    .flatMap((call) => (call instanceof UserError ? [] : call));
}

const deletesItem = ({ function: { name, arguments: json } }: ToolCall): boolean =>
  DELETING_ITEMS.includes(name) && /"action"\s*:\s*"delete"/.test(json);

/** Deleting many needs the user's press, which one call for each would get round. */
function checkDeletions(call: ToolCall, steps: ChatMessage[]): void {
  const calls = callsIn(steps);
  const isForSeveral = call.function.name === changeTool.name && namesSeveral(call);

  if (deletesItem(call) && !isForSeveral && calls.filter(deletesItem).length > MOST_DELETED_SINGLY)
    throw new UserError(
      `Not deleted. To delete several, pass all their titles to ${changeTool.name} in one call.`,
    );
}

function namesSeveral({ function: call }: ToolCall): boolean {
  const { items } = readArguments(call.arguments, changeTool);

  return Array.isArray(items) && new Set(items).size > 1;
}

/** The words of a search, which must be made before the call's transaction begins. */
export function searchedFor({ text, steps }: Turn, call: ToolCall): string {
  const read = call.function.name === noteTool.name && orRefusal(() => readCall(call));
  if (!read || read instanceof UserError) return "";

  const { args } = read;
  if (isLookUp(text, { args, others: otherCalls(steps) })) return textOf(args.text);

  return args.action === "search" ? textOf(args.query) : "";
}

function confirmation(id: number, { verb, what, details }: Caution, why: string): Message {
  const yes = t(
    "{verb, select, delete {Delete} fetch {Fetch} add {Add} change {Change} enable {Enable} disable {Disable} other {Run}}",
    { verb },
  );

  return message(
    lines(
      t.rich(
        "{verb, select, delete {Delete {what}?} fetch {Fetch {what}?} add {Add {what}?} change {Change {what}?} enable {Enable {what}?} disable {Disable {what}?} other {Run {what}?}}",
        { verb, what: bold(what) },
      ),
      details,
      italic(why),
    ),
    [confirmCall.button(yes, id), dismissQuestion.button(verb === "delete" ? t("Keep it") : t("No"), id)],
  );
}

export function runConfirmedCall(scope: Scope, questionId: number): Message {
  const { tool, args, quoted = null, readOutsideText = false } = findQuestion(scope, questionId, "confirm");
  closeQuestion(scope, questionId);

  const { card, shown } = findTool(tool).run({ ...scope, ...BY_MODEL }, args, {
    quoted,
    readOutsideText,
  });

  return card ?? shown ?? message(t("Confirmed."));
}
