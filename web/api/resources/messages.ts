import { z } from "zod";
import { inEnglish } from "../../../src/base/text/t.ts";
import { type OutboxRow, outbox } from "../../../src/db/tables.ts";
import { getMessage, sendMessage } from "../../../src/engine/outbox/operations.ts";
import { explainRow } from "../../../src/engine/runs/explain.ts";
import type { Scope } from "../../../src/engine/scope.ts";
import { type Answer, defineEndpoint } from "../endpoint.ts";
import { instant, isoOrNull, withId } from "../fields.ts";

const output = z.object({
  message: z
    .object({
      id: z.number().int(),
      status: z.enum(outbox.status.enumValues),
      sentAt: instant.nullable(),
      explanation: z.string(),
    })
    .meta({ id: "Message" }),
});

function answer(scope: Scope, row: OutboxRow): Answer<z.infer<typeof output>> {
  const { id, status, sentAt } = row;
  const explanation = inEnglish(() => explainRow(scope, row).text);

  return { reply: { message: { id, status, sentAt: isoOrNull(sentAt), explanation } } };
}

export const messageEndpoints = [
  defineEndpoint("post /messages", {
    name: "send_message",
    summary: "Sends plain text to the Telegram chat now. It is kept until Telegram takes it.",
    isTool: true,
    statuses: [202],
    input: sendMessage.input,
    output,
    handle: (scope, input) => answer(scope, sendMessage(scope, input)),
  }),
  defineEndpoint("get /messages/{id}", {
    name: "get_message",
    summary: "Whether a message has arrived.",
    input: withId,
    output,
    handle: (scope, input) => answer(scope, getMessage(scope, input)),
  }),
];
