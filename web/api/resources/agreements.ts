import { z } from "zod";
import { type Agreement, agreements, type Task } from "../../../src/db/tables.ts";
import type { Scope } from "../../../src/engine/scope.ts";
import { answerRequest, listAgreements } from "../../../src/features/agreements/consent.ts";
import { alertInput, consentToAlert } from "../../../src/features/agreements/contacts.ts";
import { consentFor, lastOutcome, OUTCOMES } from "../../../src/features/agreements/fate.ts";
import { oneNamed } from "../../../src/features/agreements/names.ts";
import type { ReminderInput } from "../../../src/features/reminders/operations.ts";
import { MINUTE } from "../../../src/time/units.ts";
import { defineEndpoint } from "../endpoint.ts";
import { instant, iso, isoOrNull, withId } from "../fields.ts";

const consent = z.enum(["none", "asked", "agreed", "declined", "gone"]);

export const crossingInput = z.object({
  to: z
    .string()
    .max(100)
    .optional()
    .describe("An invited person's name. A new reminder rings in their chat, once they have agreed"),
  alert: alertInput
    .omit({ pick: true })
    .nullable()
    .optional()
    .describe("Who is told if a ring gets no answer, once they have agreed"),
});

export const crossingView = z.object({
  to: z.string().nullable(),
  from: z.string().nullable(),
  delivery: z
    .object({ consent, last: z.enum(OUTCOMES).nullable(), at: instant.nullable() })
    .nullable()
    .describe("Of a reminder for someone else"),
  alert: z.object({ name: z.string(), minutes: z.number(), consent }).nullable(),
});

export function crossingViewOf(scope: Scope, task: Task): z.input<typeof crossingView> {
  const { sentTo, sentBy, alert } = task;
  const last = sentTo && lastOutcome(scope, task);

  return {
    to: sentTo?.name ?? null,
    from: sentBy?.name ?? null,
    delivery: sentTo && {
      consent: consentFor(scope, task),
      last: last?.is ?? null,
      at: isoOrNull(last?.at ?? null),
    },
    alert: alert && {
      name: alert.name,
      minutes: alert.afterMs / MINUTE,
      consent: consentToAlert(scope, task),
    },
  };
}

/** What a script sends back as it got it changes nothing. */
export function crossingIn(
  scope: Scope,
  { to, alert }: z.output<typeof crossingInput>,
  stored: Task | undefined,
): Pick<ReminderInput, "sendTo" | "alert"> {
  const old = stored?.alert;
  const isEchoed = old && alert?.name === old.name && alert.minutes === old.afterMs / MINUTE;
  if (alert?.name && !isEchoed) oneNamed(scope, alert.name, "alert.name");

  return {
    sendTo: to && to !== stored?.sentTo?.name ? { id: oneNamed(scope, to, "to") } : undefined,
    alert: isEchoed ? undefined : alert,
  };
}

const view = z
  .object({
    id: z.number().int(),
    name: z.string(),
    covers: z.enum(agreements.covers.enumValues),
    status: z.enum(agreements.status.enumValues),
    createdAt: instant,
  })
  .meta({ id: "Agreement" });

function viewOf({ id, name, covers, status, createdAt }: Agreement): z.input<typeof view> {
  return { id, name, covers, status, createdAt: iso(createdAt) };
}

export const agreementEndpoints = [
  defineEndpoint("get /agreements", {
    name: "list_agreements",
    summary: "Who has asked to send this person reminders or alerts, and the answers.",
    input: z.object({}),
    output: z.object({ agreements: z.array(view) }),
    handle: (scope) => ({ reply: { agreements: listAgreements(scope, {}).map(viewOf) } }),
  }),
  defineEndpoint("patch /agreements/{id}", {
    name: "answer_agreement",
    summary: "Agrees, or declines. Declining stops what that person has set.",
    input: withId.extend({ agrees: z.boolean() }),
    output: z.object({ agreement: view }),
    handle: (scope, input) => ({ reply: { agreement: viewOf(answerRequest(scope, input).item) } }),
  }),
];
