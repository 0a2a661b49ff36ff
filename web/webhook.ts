import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { z } from "zod";
import { isStorageFault } from "../src/db/open.ts";
import { sameSecret } from "./bearer.ts";
import type { WebParts } from "./parts.ts";

// Many times the largest update: a full message that quotes another, with all their entities.
const LARGEST_UPDATE = 1024 * 1024;

const inChat = z.object({ chat: z.object({ id: z.int() }) }).optional();

/** Only what storing it relies on. */
const updateSchema = z.object({
  update_id: z.int(),
  message: inChat,
  edited_message: inChat,
  my_chat_member: inChat,
  callback_query: z.object({ message: inChat }).optional(),
});

/** Telegram offers an update again until it gets a 2xx, so that is sent only once the update is stored. */
export function webhook({ core, webhook: receiver }: WebParts): Hono {
  if (!receiver) return new Hono();

  return new Hono().post(
    "/",
    async (context, next) =>
      sameSecret(context.req.header("x-telegram-bot-api-secret-token") ?? "", receiver.secret)
        ? next()
        : context.text("This address is for Telegram alone.", 401),
    bodyLimit({
      maxSize: LARGEST_UPDATE,
      onError: (context) => context.text("An update is at most 1 MB.", 413),
    }),
    async (context) => {
      const update = await context.req.json<object>().catch(() => undefined);
      if (!update || !updateSchema.safeParse(update).success)
        return context.text("That is not an update.", 400);

      try {
        // Not the parsed copy, which lacks most fields. A repeated update is recognised by its whole text.
        receiver.receive(update);
      } catch (error) {
        if (!isStorageFault(error)) throw error;

        core.log.error({ err: error }, "Cannot store updates. Free some disk space; they wait at Telegram.");
        return context.text("The update could not be stored.", 503);
      }

      return context.body(null, 200);
    },
  );
}
