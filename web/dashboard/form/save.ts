import { orRefusal, UserError } from "../../../src/base/errors.ts";
import { phrase, t, translate, word } from "../../../src/base/text/t.ts";
import type { Change } from "../../../src/engine/changes/change.ts";
import { parseInput } from "../../../src/engine/operation.ts";
import { type ConfigField, configFields } from "../../../src/engine/plugins/config.ts";
import { settingsOf } from "../../../src/engine/plugins/settings.ts";
import { readingContext, type Scope } from "../../../src/engine/scope.ts";
import { type ScheduleInput, saveSchedule } from "../../../src/features/schedules/operations.ts";
import { typedValue } from "../../../src/features/schedules/typed-value.ts";
import { describeTiming, readTime } from "../../../src/language/index.ts";
import type { When } from "../../../src/language/time/reading.ts";
import type { ZoneMatch } from "../../../src/time/zones/search.ts";
import type { Typed } from "../typed.ts";
import { valueProblem } from "./value-problem.ts";
import { askedName, choiceName, firstName, inputName, type Problems, type Subject } from "./values.ts";

type Labelled = { label: string };

class Question extends UserError {
  readonly choices: string[];

  constructor(question: string, options: Labelled[]) {
    super(question);
    this.choices = options.map(({ label }) => label);
  }
}

/** Saves the schedule, or else says what is wrong with every field. `zones` are the matches for the typed zone. */
export function saveForm(
  scope: Scope,
  subject: Subject,
  typed: Typed,
  zones: ZoneMatch[],
): { change?: Change<"schedule">; problems: Problems } {
  const { jobType, stored } = subject;
  const fields = configFields(jobType);
  const problems: Problems = {};

  function read<Value>(name: string, reader: (text: string, choice?: string) => Value): Value | undefined {
    const text = typed[name] ?? "";
    if (stored && text === (typed[firstName(name)] ?? "")) return undefined;

    const value = orRefusal(() =>
      reader(text, typed[askedName(name)] === text ? typed[choiceName(name)] : undefined),
    );
    if (!(value instanceof UserError)) return value;

    problems[name] = {
      text: word(value.wording),
      ...(value instanceof Question && { choices: value.choices }),
    };
    return undefined;
  }

  const name = read("name", (text) =>
    parseInput(saveSchedule.input.shape.name, text || (stored && translate(jobType.title))),
  );
  const zone = read("zone", (text, choice) => readZone(scope, text, zones, choice));
  const pinned = zone === undefined ? stored?.timezone : zone;
  const when = read("when", (text, choice) => readWhen(scope, subject, pinned, text, choice));
  if (zone && when?.zone && zone !== when.zone)
    problems.zone = {
      text: t("The time is given in {zone}. Name the zone in only one place.", { zone: when.zone }),
    };

  const settings = fields.map((field): [string, unknown] => [
    field.key,
    read(inputName(field), (text) => readSetting(scope, subject, field, text)),
  ]);
  if (Object.keys(problems).length > 0) return { problems };

  const input: ScheduleInput = {
    id: stored?.id,
    jobType: jobType.type,
    name,
    timing: when?.timing,
    timezone: when?.zone ?? zone,
    config: Object.fromEntries(settings.filter(([, value]) => value !== undefined && value !== null)),
    reset: settings.filter(([, value]) => value === null).map(([key]) => key),
  };

  const saved = orRefusal(() => saveSchedule(scope, input));
  if (!(saved instanceof UserError)) return { change: saved, problems };

  const path = saved.field?.replace(/^config\./, "").split(".")[0];
  const field = fields.find(({ key }) => key === path);
  const atFault = field ? inputName(field) : path === "timing" ? "when" : "form";

  return { problems: { [atFault]: { text: word(saved.wording) } } };
}

function picked<Option extends Labelled>(question: string, options: Option[], label?: string): Option {
  const option = options.find((candidate) => candidate.label === label);
  if (!option) throw new Question(question, options);

  return option;
}

function readZone(scope: Scope, text: string, zones: ZoneMatch[], choice?: string): string | null {
  if (text === "" && scope.workspace.timezone === null)
    throw new UserError(phrase("This chat has no time zone yet. Type your city."));
  if (text === "") return null;

  const [first, second] = zones;
  if (!first) throw new UserError(phrase("I don't know that place. Try the nearest big city."));

  return (second ? picked(t("Which one do you mean?"), zones, choice) : first).zone;
}

function readWhen(
  scope: Scope,
  { stored }: Subject,
  timezone: string | null | undefined,
  text: string,
  choice?: string,
): When {
  const context = readingContext(scope, { timezone });
  const reading = readTime(text, context, { base: stored?.timing });
  if (reading.kind === "unclear") {
    const problem = text === "" ? phrase("Say when it should run.") : phrase("I cannot read that as a time.");

    throw new UserError(phrase("{problem} Try “every weekday at 8am” or a cron line.", { problem }));
  }

  const readings = reading.kind === "question" ? reading.choices : [reading];
  if (readings.length > 0 && readings.every(({ timing }) => "at" in timing))
    throw new UserError(phrase("A schedule repeats. Say how often, such as “every day at 8am”."));

  if (reading.kind === "question") return picked(reading.question, reading.choices, choice);
  if (reading.nag) throw new UserError(phrase("Only a reminder can nag. Give the time alone."));
  if (!reading.alternative) return reading;

  const both = [reading, reading.alternative].map((when) => ({
    ...when,
    label: describeTiming(when.timing, context),
  }));
  return picked(t("Which one do you mean?"), both, choice);
}

/** Null leaves the setting to its default. */
function readSetting(scope: Scope, { jobType }: Subject, field: ConfigField, text: string): unknown {
  if (text === "") {
    if (field.required && !(field.key in settingsOf(scope, jobType.type).config))
      throw new UserError(phrase("Fill this in."));
    return null;
  }

  const value = field.enum ? text : typedValue(field, text);
  const problem = valueProblem(jobType, field, value);
  if (problem) throw new UserError(problem);

  return value;
}
