import { once } from "node:events";
import { createServer } from "node:net";

// Each worker has its own ports, below those that the system hands out, so none is taken before it is used.
const PORTS_EACH = 300;
const FIRST_PORT = 20_000 + (Number(process.env.VITEST_POOL_ID ?? 0) % 40) * PORTS_EACH;
let turn = Math.floor(Math.random() * PORTS_EACH);

export async function freePort() {
  const port = FIRST_PORT + (turn++ % PORTS_EACH);
  const server = createServer().listen(port, "127.0.0.1");

  try {
    await once(server, "listening");
  } catch (error) {
    if (error.code === "EADDRINUSE") return freePort();
    throw error;
  }
  await once(server.close(), "close");

  return port;
}
