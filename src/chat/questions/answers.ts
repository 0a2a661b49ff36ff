import { UserError } from "../../base/errors.ts";
import { type Message, message } from "../../base/text/message.ts";
import { code, italic, lines } from "../../base/text/rich.ts";
import { phrase, t } from "../../base/text/t.ts";
import { clip, oneLine } from "../../base/text/words.ts";
import { DEFAULT_WORKING_HOURS } from "../../db/shapes/preferences.ts";
import type { Question } from "../../db/tables.ts";
import { receipt } from "../../engine/changes/hooks.ts";
import { configFields, findJobType } from "../../engine/plugins/config.ts";
import { changePlugin } from "../../engine/plugins/settings.ts";
import { ask, type QuestionBody, type SettingKey } from "../../engine/questions/question.ts";
import { readingContext, type Scope } from "../../engine/scope.ts";
import { changeFeed } from "../../features/feeds/operations.ts";
import { editNote } from "../../features/notes/operations.ts";
import { saveReminder } from "../../features/reminders/operations.ts";
import { checkValue, typedValue } from "../../features/schedules/typed-value.ts";
import { changeSteps } from "../../features/tasks/checklist.ts";
import {
  hoursIn,
  isNothing,
  messagesADayIn,
  nightEnds,
  saysDefault,
  stepsIn,
  timeOfDayIn,
  workingHoursIn,
} from "../../language/index.ts";
import type { ZoneMatch } from "../../time/zones/search.ts";
import { chooseZone, dismissQuestion } from "../actions.ts";
import { setCalendarField } from "../requests/calendars.ts";
import { setTaskField } from "../requests/tasks.ts";
import { settleCountry } from "../workspace/country-card.ts";
import { setPreferences, setTimezone } from "../workspace/operations.ts";
import { pluginCard } from "../workspace/plugin-cards.ts";
import { dayPartsCard, settingsCard, zoneReceipt } from "../workspace/settings-card.ts";

/** `current` is shown as code, which Telegram copies on a tap. */
export function askForText(scope: Scope, body: QuestionBody, question: string, current?: string): Message {
  const id = ask(scope, body, true);

  const card = message(
    lines(
      `❓ ${question}`,
      current && code(clip(current, 3500)),
      scope.workspace.isGroup && italic(t("Reply to this message.")),
    ),
    [dismissQuestion.button(t("Cancel"), id)],
  );

  return { ...card, opensReply: scope.workspace.isGroup };
}

export function askForArgument(scope: Scope, command: string, question: string): Message {
  return askForText(scope, { kind: "argument", command }, question);
}

/** What answering with that text does. Null for a question that needs a time or a button. */
export function textAnswer({ body }: Question, text: string): ((scope: Scope) => Message) | null {
  switch (body.kind) {
    case "reminderTitle":
      return (scope) => receipt(scope, saveReminder(scope, { id: body.taskId, title: text }));
    case "taskField":
      return (scope) => setTaskField(scope, body.taskId, body.field, text);
    case "newSteps":
      return (scope) => {
        const steps = stepsIn(text.split(text.includes("\n") ? "\n" : /[,;]\s/));

        return receipt(scope, changeSteps(scope, { id: body.taskId, add: steps.map((step) => step.text) }));
      };
    case "noteText":
      return (scope) => receipt(scope, editNote(scope, { id: body.noteId, text }));
    case "calendarField":
      return (scope) => setCalendarField(scope, body.calendarId, body.field, text);
    case "feedFilter":
      return (scope) => receipt(scope, changeFeed(scope, { id: body.feedId, ...filterIn(text) }));
    case "pluginSetting":
      return (scope) => configurePlugin(scope, body.type, body.key, text);
    case "setting":
      return (scope) => changeSetting(scope, body.key, text);
    default:
      return null;
  }
}

function filterIn(text: string): { include: string[]; exclude: string[] } {
  const words = isNothing(text) ? [] : text.split(/[,;\n，、]|\s(?=[-–—]\S)/).map((word) => word.trim());
  const minus = /^[-–—]\s*/;
  const excluded = words.filter((word) => minus.test(word)).map((word) => word.replace(minus, ""));

  return { include: words.filter((word) => word && !minus.test(word)), exclude: excluded.filter(Boolean) };
}

function configurePlugin(scope: Scope, type: string, key: string, text: string): Message {
  const jobType = findJobType(scope.core, type);
  const field = configFields(jobType).find((candidate) => candidate.key === key);
  const change =
    !field || saysDefault(text)
      ? { reset: [key] }
      : { config: { [key]: checkValue(jobType, field, typedValue(field, text)) } };

  return pluginCard(scope, changePlugin(scope, { type, ...change }));
}

function changeSetting(scope: Scope, key: SettingKey, text: string): Message {
  if (key === "country") return settleCountry(scope, text);

  if (key === "lateLimitHours") {
    const hours = hoursIn(text);
    if (!(Number.isInteger(hours) && hours >= 1 && hours <= 168))
      throw new UserError(phrase("Send a number of hours from 1 to 168, or /cancel."));

    setPreferences(scope, { lateLimitHours: hours });
  } else if (key === "dailyCap") {
    const dailyCap = messagesADayIn(text);
    if (!(dailyCap >= 1 && dailyCap <= 50))
      throw new UserError(phrase("Send a number from 1 to 50, or /cancel."));

    setPreferences(scope, { dailyCap });
  } else if (key === "workingHours") {
    const { workingHours = DEFAULT_WORKING_HOURS } = scope.workspace.preferences;

    setPreferences(scope, { workingHours: workingHoursIn(text, workingHours) });
  } else if (key === "quietHours") {
    const [from, to] = nightEnds(text);

    setPreferences(scope, {
      quietHours: isNothing(text) ? "off" : { from: timeOfDay(scope, from), to: timeOfDay(scope, to) },
    });
  } else {
    setPreferences(scope, { dayParts: { [key]: timeOfDay(scope, text) } });
    return dayPartsCard(scope);
  }

  return settingsCard(scope);
}

function timeOfDay(scope: Scope, text: string): string {
  const time = timeOfDayIn(text, readingContext(scope));
  if (!time) throw new UserError(phrase("Write each time like 07:30 or 10pm, or send /cancel."));

  return time;
}

/** Sets the zone if the place is clear, and asks which one otherwise. */
export function settleZone(scope: Scope, typed: string, found: ZoneMatch[]): Message {
  const [first, second] = found;
  if (!first)
    throw new UserError(
      phrase("I don't know “{place}”. Try the nearest big city, or a name like Europe/Berlin.", {
        place: oneLine(typed, 60),
      }),
    );
  if (!second) return zoneReceipt(scope, setTimezone(scope, { timezone: first.zone }));

  return message(
    `❓ ${t("Which one?")}`,
    ...found.map(({ zone, label }) => [chooseZone.button(label, zone)]),
  );
}
