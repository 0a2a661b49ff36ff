// What a webhook's settings may hold, and how its secrets are kept out of sight.

import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import type { RuleAction, Webhook } from "../../db/shapes/rule-action.ts";
import type { Trigger } from "../../db/shapes/trigger.ts";
import { checkTemplate } from "./templates.ts";

const HIDDEN = "***";
const HEADER_NAME = /^[a-z\d][\w-]{0,63}$/i;
const SET_BY_CLIENT =
  /^(?:host|connection|keep-alive|upgrade|expect|te|(?:content|transfer|accept)-(?:length|encoding)|proxy-.*)$/i;

/** A template that opens like a JSON object is one. Names stand inside its strings. */
export const isJsonTemplate = (template: string): boolean => /^(?:\[\s*)?\{(?!\{)/.test(template);

/** Only the strings pass through `fill`, so that nothing in a title can change the JSON around it. */
export function filledJson(template: string, fill: (text: string) => unknown): unknown {
  return JSON.parse(template, (_key, value) => (typeof value === "string" ? fill(value) : value));
}

export function checkBody(trigger: Trigger, template: string): void {
  const check = (text: string): void => checkTemplate(trigger, text);

  try {
    if (isJsonTemplate(template)) filledJson(template, check);
    else check(template);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;

    throw new UserError(
      phrase("That starts like JSON, but is not valid. Use straight quotes, also around names: {example}", {
        example: '{"text": "{{task_title}}"}',
      }),
    );
  }
}

export function checkWebhook(trigger: Trigger, { url, template = "", headers = {} }: Webhook): void {
  if (/\{\{|%7B%7B/i.test(url))
    throw new UserError(phrase("The address cannot hold names. Put them in the text or a header."));
  checkBody(trigger, template);

  for (const [name, value] of Object.entries(headers)) {
    if (!HEADER_NAME.test(name) || SET_BY_CLIENT.test(name))
      throw new UserError(
        phrase("“{name}” is not a header that a rule can set.", { name: name.slice(0, 64) }),
      );

    checkTemplate(trigger, value);
  }
}

const hiddenAddress = (url: string): string => `${new URL(url).origin}/${HIDDEN}`;

/** For forms, the API and the model. Whoever knows a topic's name or a webhook's id can use it. */
export function withoutSecrets<Action extends RuleAction>(action: Action): Action {
  if (action.type !== "webhook") return action;

  const hidden = Object.keys(action.headers ?? {}).map((name) => [name, HIDDEN]);

  return {
    ...action,
    url: hiddenAddress(action.url),
    ...(action.headers && { headers: Object.fromEntries(hidden) }),
  };
}

/** As after the import of a file that /export made. */
export const lacksSecrets = ({ url, headers = {} }: Webhook): boolean =>
  url === hiddenAddress(url) || Object.values(headers).includes(HIDDEN);

/** What comes back as it was hidden keeps its stored value, unless that would send it to another site. */
export function withSecretsOf(stored: RuleAction | undefined, action: RuleAction): RuleAction {
  if (action.type !== "webhook") return action;

  const kept =
    stored?.type === "webhook" && hiddenAddress(stored.url) === hiddenAddress(action.url)
      ? stored
      : undefined;
  const restored = (value: string | undefined): string => {
    if (value === undefined) throw new UserError(phrase("Give the address and each header in full."));

    return value;
  };

  const isAddressHidden = action.url === hiddenAddress(action.url);
  const headers = Object.entries(action.headers ?? {}).map(([name, value]) => [
    name,
    value === HIDDEN ? restored(kept?.headers?.[name]) : value,
  ]);

  return {
    ...action,
    url: isAddressHidden ? restored(kept?.url) : action.url,
    ...(action.headers && { headers: Object.fromEntries(headers) }),
  };
}
