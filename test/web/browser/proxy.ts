import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import { join } from "node:path";
import { onTestFinished } from "vitest";

export async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());

  return server.address().port;
}

/** An HTTPS server with a certificate of its own making. Returns its port. */
export function listenWithTls(world, handler) {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(world.dataDir, name));
  const selfSigned = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test".split(" ");
  execFileSync("openssl", [...selfSigned, "-keyout", key, "-out", cert], { stdio: "ignore" });

  return listen(createServer({ key: readFileSync(key), cert: readFileSync(cert) }, handler));
}

/** Passes a request on to the bot, as a reverse proxy does. `beforeReply` may hold the answer back. */
export function relay(world, incoming, response, { headers = {}, beforeReply = () => {} } = {}) {
  const options = { method: incoming.method, headers: { ...incoming.headers, ...headers } };

  incoming.pipe(
    request(world.url + incoming.url, options, async (reply) => {
      await beforeReply();
      reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    }),
  );
}
