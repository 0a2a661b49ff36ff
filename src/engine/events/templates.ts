import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import { type Facts, FIELDS, fieldNamed, type Trigger } from "../../db/shapes/trigger.ts";

const PLACEHOLDER = /\{\{\s*([^{}]*?)\s*\}\}/g;

export function checkTemplate(trigger: Trigger, template: string): void {
  const valid = Object.keys(FIELDS[trigger]);
  const unknown = [...template.matchAll(PLACEHOLDER)].find(
    ([, name = ""]) => !valid.includes(fieldNamed(name)),
  );
  const names = valid.map((name) => `{{${name}}}`).join(", ");

  if (unknown)
    throw new UserError(
      phrase("{trigger} has no {name}. It has: {names}.", { trigger, name: unknown[0], names }),
    );
  if (/\{\{|\}\}/.test(template.replace(PLACEHOLDER, ""))) {
    throw new UserError(phrase("A name in that text lacks its braces. The names are: {names}.", { names }));
  }

  const single = [...template.replace(PLACEHOLDER, "").matchAll(/\{([^{}]*)\}/g)]
    .map(([, name = ""]) => name.trim().toLowerCase().replaceAll(" ", "_"))
    .find((name) => valid.includes(fieldNamed(name)));
  if (single)
    throw new UserError(phrase("A name needs two braces on each side: {name}.", { name: `{{${single}}}` }));
}

/** One pass, so braces inside a title stay text. A field with no value leaves no gap. */
export function fillTemplate(template: string, facts: Facts): string {
  return template
    .replace(new RegExp(`( ?)${PLACEHOLDER.source}`, "g"), (_, space: string, name: string) => {
      const value = [facts[fieldNamed(name)] ?? []].flat().join(", ");

      return value && space + value;
    })
    .trim();
}
