import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/** A loopback server that lasts for one test, and remembers what it was asked. */
export async function serve(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();

    requests.push({ method: request.method, path: request.url, headers: request.headers, body });
    answer(request, response);
  });

  const site = { requests, connections: 0, port: 0, host: "", url: "" };
  server.on("connection", () => site.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");

  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });

  site.port = server.address().port;
  site.host = `127.0.0.1:${site.port}`;
  site.url = `http://${site.host}`;
  return site;
}

export const hello = (_request, response) => response.end("hello");

/** Each path leads to `[status, location]`, and any other says hello. */
export const redirecting = (routes) => (request, response) => {
  const [status, location] = routes[request.url] ?? [];

  if (status) response.writeHead(status, { location }).end();
  else hello(request, response);
};
