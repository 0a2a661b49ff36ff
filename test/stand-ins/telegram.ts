import { send, sendJson, startServer } from "./server.ts";
import { createChats } from "./telegram/chats.ts";
import { answerWithFault, createFaults, isAcceptedDespite } from "./telegram/faults.ts";
import { createFiles } from "./telegram/files.ts";
import { createFloodControl } from "./telegram/flood.ts";
import { messageMethods } from "./telegram/message-methods.ts";
import { readPayload } from "./telegram/payload.ts";
import { createPerson } from "./telegram/person.ts";
import { Refusal } from "./telegram/refusal.ts";
import { setupMethods } from "./telegram/setup-methods.ts";
import { createUpdates } from "./telegram/updates.ts";
import { createWebhook } from "./telegram/webhook.ts";

export { checkMessage } from "./telegram/check-message.ts";

const BOT = { id: 7000000001, is_bot: true, first_name: "Tickler", username: "tickler_test_bot" };
const TOKEN = `${BOT.id}:TEST-stand-in-token-000000000000000`;

/** A strict local Bot API, with people who chat and faults on demand. */
export async function startTelegram({
  now = Date.now,
  monotonic = () => performance.now(),
  flood = true,
  privacy = false,
} = {}) {
  const calls = [];
  const rejections = [];
  const events = [];
  const listeners = new Set();
  const answerListeners = new Set();
  const faults = createFaults(now);
  const updates = createUpdates(monotonic);
  const webhook = createWebhook({ updates, now, monotonic });

  const world = {
    bot: BOT,
    now,
    privacy,
    chats: createChats(),
    files: createFiles(),
    updates,
    webhook,
    admit: flood ? createFloodControl(monotonic) : () => {},
    messages: [],
    commands: [],
    queries: new Map(),
    record(kind, chatId, text, message, buttons = []) {
      const event = { kind, chatId, text, buttons: structuredClone(buttons), message, at: now() };
      events.push(event);
      for (const listener of listeners) listener(event);
    },
  };
  const methods = new Map(Object.entries({ ...setupMethods(world), ...messageMethods(world) }));

  async function run(call, token, context) {
    try {
      if (token !== TOKEN) throw new Refusal(401, "Unauthorized");
      if (!methods.has(call.method)) throw new Refusal(404, "Not Found");
      if (!call.payload) throw new Refusal(400, "Bad Request: can't parse the request body");

      const result = await methods.get(call.method)(call.payload, context);
      call.status = 200;
      return { ok: true, result };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;

      call.status = error.status;
      call.description = error.message;
      if (error.isBotsFault) rejections.push(call);
      return error.toBody();
    }
  }

  function download(response, token, path) {
    const file = token === TOKEN && world.files.atPath(path);

    if (file) send(response, 200, "application/octet-stream", file.bytes);
    else sendJson(response, 404, new Refusal(404, "Not Found").toBody());
  }

  const server = await startServer(async (request, body, response) => {
    const url = new URL(request.url, "http://127.0.0.1");
    const [, isFile, token, rest] = /^(\/file)?\/bot([^/]*)\/(.*)$/.exec(url.pathname) ?? [];
    if (isFile || !rest) return download(response, token, rest);

    const { payload, uploads } = readPayload(request, url, body);
    const call = { method: rest, payload, at: now(), status: null };
    calls.push(call);

    const fault = token === TOKEN ? faults.take(call) : undefined;
    if (fault) call.fault = fault.kind;

    if (fault && !isAcceptedDespite(fault)) {
      call.status = Number(fault.kind) || fault.kind;
      return answerWithFault(response, fault);
    }

    const answer = await run(call, token, { uploads, response });
    if (fault) answerWithFault(response, fault);
    else sendJson(response, call.status, answer);

    for (const listener of answerListeners) listener(call, answer);
  });

  return {
    url: server.url,
    token: TOKEN,
    username: BOT.username,
    close() {
      webhook.remove();
      return server.close();
    },

    calls,
    rejections,
    events,
    messages: world.messages,
    commands: world.commands,
    onEvent(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    /** Called just after the answer to a call that was carried out has been written. */
    onAnswer(listener) {
      answerListeners.add(listener);
      return () => answerListeners.delete(listener);
    },

    runLocal: world.files.keepIn,
    /** A running bot learns of it at its next start. */
    setPrivacy(isOn) {
      world.privacy = isOn;
    },

    chat: (options) => createPerson(world, options),
    get unconfirmed() {
      return world.updates.unconfirmed;
    },
    webhook,
    redeliver: world.updates.redeliver,
    restartUpdateIds: world.updates.restartIds,

    faults: faults.fired,
    fail: faults.arm,
    heal: faults.clear,
    goDown: server.close,
    comeBack: server.listen,
    isFailing: () => !server.isUp() || faults.isArmed(),
  };
}
