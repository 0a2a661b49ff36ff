import { request } from "node:http";
import { badRequest } from "./refusal.ts";

const LONGEST_BACKOFF = 60_000;

/**
 * Posts the waiting updates one at a time, each until it gets a 2xx or expires.
 * The public address is never called: `route` names the loopback port that stands for it.
 */
export function createWebhook({ updates, now, monotonic }) {
  const ports = new Map();
  const deliveries = [];
  let hook = null;
  let timer;
  let isSending = false;

  const isDue = () => hook !== null && hook.retryAt <= monotonic() && updates.oldest() !== undefined;

  function post({ url, secret }, update) {
    const { origin, pathname } = new URL(url);
    const headers = {
      "content-type": "application/json",
      ...(secret && { "x-telegram-bot-api-secret-token": secret }),
    };
    const options = { host: "127.0.0.1", port: ports.get(origin), path: pathname, method: "POST", headers };

    return new Promise((resolve) => {
      if (!options.port) return resolve(null);

      request({ ...options, agent: false }, (response) => resolve(response.resume().statusCode))
        .on("error", () => resolve(null))
        .end(JSON.stringify(update));
    });
  }

  async function deliver() {
    if (isSending || !isDue()) return;

    const [current, update] = [hook, updates.oldest()];
    isSending = true;
    const status = await post(current, update);
    isSending = false;
    deliveries.push({ update, status });

    if (status >= 200 && status < 300) {
      updates.acknowledge(update);
      current.failures = 0;
    } else {
      current.retryAt = monotonic() + Math.min(1000 * 2 ** current.failures++, LONGEST_BACKOFF);
      current.error = {
        last_error_date: Math.floor(now() / 1000),
        last_error_message: status ? `Wrong response from the webhook: ${status}` : "Connection refused",
      };
    }
  }

  function remove() {
    clearInterval(timer);
    hook = null;
  }

  return {
    deliveries,
    remove,
    route: (origin, port) => ports.set(origin, port),
    busy: () => isSending || isDue(),

    get url() {
      return hook?.url ?? "";
    },

    set(payload) {
      check(payload);
      remove();

      hook = { url: payload.url, secret: payload.secret_token, failures: 0, retryAt: 0 };
      // Looking often follows a clock that a test hurries.
      timer = setInterval(deliver, 2).unref();
    },

    info: () => ({
      url: hook?.url ?? "",
      has_custom_certificate: false,
      pending_update_count: updates.unconfirmed,
      ...hook?.error,
    }),
  };
}

function check({ url, secret_token }) {
  if (!url.startsWith("https://") || !URL.canParse(url)) {
    throw badRequest("bad webhook: An HTTPS URL must be provided for webhook");
  }
  if (!["", "80", "88", "8443"].includes(new URL(url).port)) {
    throw badRequest("bad webhook: Webhook can be set up only on ports 80, 88, 443 or 8443");
  }
  if (new URL(url).hostname.startsWith("unresolvable.")) {
    throw badRequest("bad webhook: Failed to resolve host: Name or service not known", { excused: true });
  }
  if (secret_token != null && !/^[\w-]{1,256}$/.test(secret_token)) {
    throw badRequest("secret token contains unallowed characters");
  }
}
