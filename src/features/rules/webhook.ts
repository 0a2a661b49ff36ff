import { UserError } from "../../base/errors.ts";
import { isSamePhrase, phrase } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import type { Webhook } from "../../db/shapes/rule-action.ts";
import type { Facts } from "../../db/shapes/trigger.ts";
import type { Rule, Run } from "../../db/tables.ts";
import { fillTemplate } from "../../engine/events/templates.ts";
import { filledJson, isJsonTemplate, lacksSecrets } from "../../engine/events/webhooks.ts";
import { PRIVATE_ADDRESS } from "../../io/net/failures.ts";
import { type HttpClient, WebError, type WebRequest } from "../../io/net/web.ts";

const LONGEST_HEADER = 1000;
const SEE_OTHER = 303;

/** It throws a UserError where another try is pointless. */
export async function postWebhook(
  http: HttpClient,
  { rule, run, action }: { rule: Rule; run: Run; action: Webhook },
  signal: AbortSignal,
): Promise<void> {
  if (lacksSecrets(action))
    throw new UserError(
      phrase("An export leaves out a webhook's address and headers. Edit the rule, and give them again."),
    );

  const { status } = await http(action.url, { ...requestFor(rule, run, action), signal }).catch(
    (error: unknown) => {
      const isRefused = error instanceof WebError && isSamePhrase(error.wording, PRIVATE_ADDRESS);

      throw isRefused ? new UserError(error.wording) : error;
    },
  );
  if (status < 300 || status === SEE_OTHER) return;

  // The answer's text is left out, as it may repeat the address.
  const values = { host: new URL(action.url).host, status };
  if (status >= 500 || status === 408 || status === 429)
    throw new WebError(phrase("{host} could not take the post ({status}).", values));

  throw new UserError(
    status < 400
      ? phrase("{host} redirects the post ({status}); give the rule the final address.", values)
      : phrase("{host} refused the post ({status}); check the rule's address, headers and text.", values),
  );
}

function requestFor(rule: Rule, run: Run, { template, headers = {} }: Webhook): WebRequest {
  const facts: Facts = run.firedOn?.facts ?? {};
  const fill = (text: string): string => fillTemplate(text, facts);
  const event = { rule: rule.name, trigger: rule.trigger, at: new Date(run.scheduledAt), ...facts };
  const isText = template !== undefined && !isJsonTemplate(template);
  const own = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), headerValue(fill(value))]);

  return {
    method: "POST",
    staysOnSite: true,
    headers: {
      "content-type": isText ? "text/plain; charset=utf-8" : "application/json",
      // A post is made again when its answer was lost. This lets the receiver tell.
      "idempotency-key": `${run.createdAt}-${run.id}`,
      ...Object.fromEntries(own),
    },
    body: isText ? fill(template) : JSON.stringify(template ? filledJson(template, fill) : event),
  };
}

/** One line. What is not plain ASCII, or looks encoded already, becomes an RFC 2047 word, which ntfy reads. */
function headerValue(text: string): string {
  const line = oneLine(text, LONGEST_HEADER);

  return /[^ -~]|=\?/.test(line) ? `=?UTF-8?B?${Buffer.from(line).toString("base64")}?=` : line;
}
