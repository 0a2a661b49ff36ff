import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect, createServer as createTcpServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { createServer as createTlsServer } from "node:tls";
import { onTestFinished } from "vitest";
import { scratch } from "../../support/data.ts";

/** Node arguments for a machine with no outside DNS, which can look up only `localhost`. */
export const WITHOUT_DNS = [
  "--import",
  `data:text/javascript,${encodeURIComponent(`
    import dns from "node:dns";
    import { syncBuiltinESMExports } from "node:module";
    const { lookup } = dns;
    const missing = () => Object.assign(new Error("no such name"), { code: "ENOTFOUND" });
    dns.lookup = (name, ...rest) =>
      /^(localhost|127\\.0\\.0\\.1)$/.test(name) ? lookup("127.0.0.1", ...rest) : process.nextTick(rest.at(-1), missing());
    dns.promises.lookup = () => Promise.reject(missing());
    syncBuiltinESMExports();`)}`,
];

async function listen(server) {
  const sockets = [];
  server.on("connection", (socket) => sockets.push(socket.on("error", () => {})));
  await once(server.listen(0, "127.0.0.1"), "listening");

  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });

  return server.address().port;
}

const relay = (socket, port) => pipeline(socket, connect(port, "127.0.0.1"), socket, () => {});

export const portOf = (url) => Number(new URL(url).port);

/** A process trusts it with `NODE_EXTRA_CA_CERTS=path`. */
export function makeCertificate(...names) {
  const folder = scratch();
  const [keyPath, path] = [join(folder, "key.pem"), join(folder, "cert.pem")];
  const selfSigned = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test".split(" ");
  const altNames = `subjectAltName=${names.map((name) => `DNS:${name}`).join()}`;

  execFileSync("openssl", [...selfSigned, "-addext", altNames, "-keyout", keyPath, "-out", path], {
    stdio: "ignore",
  });

  return { path, key: readFileSync(keyPath), cert: readFileSync(path) };
}

/** Puts TLS in front of plain servers, and picks the server's port by the name that the client sends (SNI). */
export function startTlsFront({ key, cert }, ports) {
  return listen(
    createTlsServer({ key, cert }, (socket) =>
      ports[socket.servername] ? relay(socket, ports[socket.servername]) : socket.destroy(),
    ),
  );
}

/**
 * An HTTP proxy that, like Squid, tunnels only to port 443. It reaches nothing but `routes`, which maps
 * "name:port" to a loopback port.
 */
export async function startProxy(routes, credentials) {
  const asked = [];
  const expected = credentials && `Basic ${Buffer.from(credentials).toString("base64")}`;

  function statusFor({ headers }, target) {
    asked.push(target);
    if (headers["proxy-authorization"] !== expected) return 407;

    return routes[target] ? 200 : 502;
  }

  const server = createServer((incoming, response) => {
    const { hostname, port, pathname, search } = new URL(incoming.url);
    const target = `${hostname}:${port || 80}`;
    const status = statusFor(incoming, target);
    if (status !== 200) return response.writeHead(status).end();

    const { "proxy-authorization": _own, ...headers } = incoming.headers;
    const options = { host: "127.0.0.1", port: routes[target], path: pathname + search };
    const outgoing = request({ ...options, method: incoming.method, headers, agent: false }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    pipeline(incoming, outgoing, () => {});
  });

  server.on("connect", (incoming, socket) => {
    const status = incoming.url.endsWith(":443") ? statusFor(incoming, incoming.url) : 403;
    socket.write(`HTTP/1.1 ${status} Proxy\r\n\r\n`);

    if (status === 200) relay(socket, routes[incoming.url]);
    else socket.end();
  });

  return { asked, host: `127.0.0.1:${await listen(server)}` };
}

/** The same as a SOCKS5 proxy (RFC 1928 and 1929), which takes a password and is given names. */
export async function startSocksProxy(routes, credentials) {
  const asked = [];

  const server = createTcpServer(async (socket) => {
    const next = () => new Promise((resolve) => socket.once("data", resolve));

    await next();
    socket.write(Buffer.of(5, 2));

    const login = await next();
    const given = `${login.subarray(2, 2 + login[1])}:${login.subarray(3 + login[1])}`;
    if (given !== credentials) return socket.end(Buffer.of(1, 1));
    socket.write(Buffer.of(1, 0));

    const wish = await next();
    const target = `${wish.subarray(5, -2)}:${wish.readUInt16BE(wish.length - 2)}`;
    asked.push(target);
    socket.write(Buffer.of(5, routes[target] ? 0 : 4, 0, 1, 0, 0, 0, 0, 0, 0));

    if (routes[target]) relay(socket, routes[target]);
    else socket.end();
  });

  return { asked, host: `127.0.0.1:${await listen(server)}` };
}
