import { html } from "hono/html";
import { listOf, t, translate } from "../../../src/base/text/t.ts";
import { capitalised } from "../../../src/base/text/words.ts";
import { type ConfigField, formatValue } from "../../../src/engine/plugins/config.ts";
import { type Html, withOwnDirections } from "../layout.ts";
import type { Typed } from "../typed.ts";
import { askedName, choiceName, firstName, inputName, type Problems, textOf } from "./values.ts";

export interface Field {
  name: string;
  title: string;
  hint?: string | undefined;
  placeholder?: string | undefined;
  required?: boolean;
  suggestions?: (string | number)[] | undefined;
  options?: [value: string, label: string][] | undefined;
  isLong?: boolean;
  mode?: "numeric" | "url" | undefined;
}

/** `fallback` is what applies while the field is empty. */
export function settingField(field: ConfigField, fallback: unknown): Field {
  const { type, title, description, examples, minimum = -1, maxLength = 0 } = field;
  const placeholder = fallback === undefined ? undefined : formatValue(field, fallback);
  const values = field.enum ?? (type === "boolean" ? [true, false] : undefined);
  const isAddress = field.format === "uri";
  const areAddresses = field.items?.format === "uri";
  const how = areAddresses ? t("One a line.") : type === "array" && t("Put commas between them.");
  const isLong = areAddresses || (maxLength > 200 && !isAddress);
  const samples =
    isLong &&
    examples &&
    t("Such as {examples}.", {
      examples: listOf(
        examples.map((example) => `“${translate(String(example))}”`),
        "or",
      ),
    });

  return {
    name: inputName(field),
    title,
    hint: [description, how, samples].filter(Boolean).join(" "),
    placeholder,
    required: field.required && fallback === undefined,
    suggestions: examples,
    options: values && [
      ["", placeholder ? t("Default ({value})", { value: placeholder }) : t("Not set")],
      ...values.map((value): [string, string] => [
        textOf(field, value),
        capitalised(formatValue(field, value)),
      ]),
    ],
    isLong,
    mode: type === "integer" && minimum >= 0 ? "numeric" : isAddress ? "url" : undefined,
  };
}

export function drawField(field: Field, typed: Typed, problems: Problems, hasFocus: boolean): Html {
  const { name, title, hint, required } = field;
  const problem = problems[name];
  const choices = problem?.choices ?? [];

  const attributes = html`id="${name}" name="${name}" dir="auto" aria-describedby="${problem && `${name}.problem `}${name}.hint"
    ${required && html`aria-required="true"`} ${problem && html`aria-invalid="true"`}
    ${hasFocus && choices.length === 0 && "autofocus"}`;

  const radios = choices.map(
    (label, index) =>
      html`<label><input type="radio" name="${choiceName(name)}" value="${label}"
        ${hasFocus && index === 0 && "autofocus"}>${label}</label>`,
  );
  const complaint =
    choices.length > 0
      ? html`<fieldset class="question"><legend id="${name}.problem">${problem?.text}</legend>${radios}</fieldset>`
      : problem && html`<p class="problem" id="${name}.problem">${withOwnDirections(problem.text)}</p>`;

  return html`<div class="field">
    <label for="${name}">${title}${required && html` <small aria-hidden="true">${t("required")}</small>`}</label>
    ${control(field, attributes, typed[name] ?? "")}
    ${complaint}
    <small id="${name}.hint">${hint}</small>
    ${hidden(firstName(name), typed[firstName(name)])}
    ${hidden(askedName(name), choices.length > 0 ? typed[name] : typed[askedName(name)])}
    ${!problem && hidden(choiceName(name), typed[choiceName(name)])}
  </div>`;
}

function hidden(name: string, value: string | undefined): Html | false {
  return Boolean(value) && html`<input type="hidden" name="${name}" value="${value}">`;
}

function control(field: Field, attributes: Html, text: string): Html {
  const { name, options, placeholder, suggestions = [], mode = "text" } = field;

  if (options) {
    return html`<select ${attributes}>
      ${options.map(([value, label]) => html`<option value="${value}" ${value === text && "selected"}>${label}</option>`)}
    </select>`;
  }
  if (field.isLong || text.includes("\n"))
    return html`<textarea ${attributes} rows="2" placeholder="${placeholder}">${text}</textarea>`;

  return html`<input ${attributes} value="${text}" placeholder="${placeholder}" inputmode="${mode}"
    autocomplete="off" ${suggestions.length > 0 && html`list="${name}.list"`}>
    <datalist id="${name}.list">${suggestions.map((value) => html`<option value="${value}"></option>`)}</datalist>`;
}
