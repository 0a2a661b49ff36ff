import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { freePort } from "./ports.ts";

/** Serves `handle(request, body, response)` on a free loopback port. */
export async function startServer(handle) {
  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => null);
    // The client died in the middle of its request.
    if (!body) return;

    try {
      await handle(request, body, response);
    } catch (error) {
      // Clients retry a 500 quietly, which would hide a mistake in a test or in the stand-in.
      console.error("A stand-in crashed:", error);
      sendJson(response, 500, { ok: false, error_code: 500, description: String(error) });
    }
  });
  // Closing idle sockets races with their reuse, and would cause resets that no test asked for.
  server.keepAliveTimeout = 0;

  // It keeps its port through `close` and `listen`, which is how an outage is played.
  const port = await freePort();

  async function listen() {
    if (server.listening) return;

    server.listen(port, "127.0.0.1");
    await once(server, "listening");
  }

  async function close() {
    if (!server.listening) return;

    const closed = once(server, "close");
    server.close();
    server.closeAllConnections();
    await closed;
  }

  await listen();
  return { url: `http://127.0.0.1:${port}`, listen, close, isUp: () => server.listening };
}

export function sendJson(response, status, body, headers = {}) {
  send(response, status, "application/json", JSON.stringify(body), headers);
}

export function send(response, status, type, body, headers = {}) {
  response.writeHead(status, { "content-type": type, ...headers });
  response.end(body);
}
