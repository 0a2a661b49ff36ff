import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { createHttpClient, MAX_PAGE_BYTES } from "../../../src/io/net/client.ts";
import { createWeb } from "../../../src/io/net/open.ts";
import { WebError } from "../../../src/io/net/web.ts";
import { hello, redirecting, serve } from "./server.ts";

const clientFor = (sites, options = {}) =>
  createHttpClient({ allowPrivateHosts: sites.map((site) => site.host), ...options });
const textOf = (page) => Buffer.from(page.bytes).toString();
const toLoopback = async () => [{ address: "127.0.0.1", family: 4 }];
const sending = (coding, bytes) => (_request, response) =>
  response.writeHead(200, { "content-encoding": coding }).end(bytes);

async function refusal(promise) {
  const error = await promise.catch((thrown) => thrown);

  expect(error).toBeInstanceOf(WebError);
  return error.message;
}

describe("private addresses", () => {
  it.each(["127.0.0.1", "2130706433", "0x7f.1", "127.1", "[::ffff:127.0.0.1]"])(
    "are refused before connecting, spelled %s",
    async (host) => {
      const site = await serve(hello);

      expect(await refusal(clientFor([])(`http://${host}:${site.port}/`))).toContain("ALLOW_PRIVATE_HOSTS");
      expect(site.connections).toBe(0);
    },
  );

  it.each(["http", "https"])("are refused behind a name, over %s", async (scheme) => {
    const site = await serve(hello);
    const client = clientFor([], { resolve: toLoopback });

    expect(await refusal(client(`${scheme}://blog.test:${site.port}/`))).toContain("ALLOW_PRIVATE_HOSTS");
    expect(site.connections).toBe(0);
  });

  it("are allowed by name, with one look-up that a second answer cannot replace", async () => {
    const site = await serve(hello);
    const lookedUp = [];
    const resolve = (host) => lookedUp.push(host) && toLoopback();
    const client = createHttpClient({ allowPrivateHosts: ["blog.test"], resolve });

    expect(textOf(await client(`http://blog.test:${site.port}/`))).toBe("hello");
    expect(lookedUp).toEqual(["blog.test"]);
  });

  it("are refused at the end of a redirect from an allowed port", async () => {
    const inner = await serve(hello);
    const outer = await serve(redirecting({ "/": [302, inner.url] }));

    expect(await refusal(clientFor([outer])(outer.url))).toContain("ALLOW_PRIVATE_HOSTS");
    expect(inner.connections).toBe(0);
  });
});

describe("redirects", () => {
  it("move the permanent address only while they are permanent", async () => {
    const site = await serve(
      redirecting({ "/a": [301, "/b"], "/b": [308, "c"], "/c": [302, "/d"], "/d": [301, "/e"] }),
    );

    expect(await clientFor([site])(`${site.url}/a`)).toMatchObject({
      url: `${site.url}/e`,
      permanentUrl: `${site.url}/c`,
    });
  });

  it("end when they loop", async () => {
    const site = await serve(redirecting({ "/": [302, "/"] }));

    expect(await refusal(clientFor([site])(site.url))).toContain("more than 5 times");
  });

  it("never leave the web", async () => {
    const site = await serve(redirecting({ "/": [302, "data:text/plain,hello"] }));

    expect(await refusal(clientFor([site])(site.url))).toContain("no web page");
    expect(await refusal(clientFor([])("data:text/plain,hello"))).toContain("http://");
  });

  it("may name their target in raw UTF-8", async () => {
    const site = await serve(redirecting({ "/": [302, Buffer.from("/café").toString("latin1")] }));

    expect((await clientFor([site])(site.url)).url).toBe(`${site.url}/caf%C3%A9`);
  });

  it("keep a POST through 307 and drop it at 303", async () => {
    const site = await serve(redirecting({ "/a": [307, "/b"], "/b": [303, "/c"] }));
    await clientFor([site])(`${site.url}/a`, { method: "POST", body: "x" });

    expect(site.requests.map(({ method, body }) => method + body)).toEqual(["POSTx", "POSTx", "GET"]);
  });
});

describe("credentials", () => {
  it("become Basic auth, and stay within their origin", async () => {
    const other = await serve(hello);
    const site = await serve(redirecting({ "/a": [301, "/b"], "/b": [302, other.url] }));
    const page = await clientFor([site, other])(`http://ana:p%40ss@${site.host}/a`, {
      headers: { Cookie: "a=1" },
    });

    const basic = `Basic ${btoa("ana:p@ss")}`;
    expect(site.requests.map(({ headers }) => headers.authorization)).toEqual([basic, basic]);
    expect(other.requests[0].headers).not.toHaveProperty("authorization");
    expect(other.requests[0].headers).not.toHaveProperty("cookie");
    expect(page.permanentUrl).toBe(`http://ana:p%40ss@${site.host}/b`);
  });

  it("appear in no error, and not in the address that links are resolved against", async () => {
    const site = await serve((_request, response) => response.writeHead(401).end());
    const url = `http://ana:secret@${site.host}/?token=secret`;

    expect(await refusal(createWeb(clientFor([site])).get(url))).toMatch(/^(?!.*secret).*401/);
    expect(await refusal(clientFor([])(url))).not.toContain("secret");
    expect((await clientFor([site])(url)).url).not.toContain("ana");
  });
});

describe("an answer", () => {
  it.each([
    ["gzip", gzipSync("hello")],
    ["deflate", deflateSync("hello")],
    ["deflate", deflateRawSync("hello")],
    ["br", brotliCompressSync("hello")],
    ["gzip, br", brotliCompressSync(gzipSync("hello"))],
    ["UTF-8", "hello"],
  ])("is decoded from %s", async (coding, bytes) => {
    const site = await serve(sending(coding, bytes));

    expect(textOf(await clientFor([site])(site.url))).toBe("hello");
  });

  it("may be a 304 that names a coding and has no body", async () => {
    const site = await serve((_request, response) =>
      response.writeHead(304, { ETag: '"1"', "content-encoding": "gzip" }).end(),
    );
    const page = await clientFor([site])(site.url, { headers: { "If-None-Match": '"1"' } });

    expect(page).toMatchObject({ status: 304, headers: { etag: '"1"' } });
    expect(site.requests[0].headers["if-none-match"]).toBe('"1"');
    expect(site.requests[0].headers["user-agent"]).toContain("Tickler");
  });

  it("is refused when it is a compression bomb", async () => {
    const site = await serve(sending("gzip", gzipSync(Buffer.alloc(MAX_PAGE_BYTES * 2))));

    expect(await refusal(clientFor([site])(site.url))).toContain("more than 15 MB");
  });

  it("is dropped at the size limit, without waiting for its end", async () => {
    const site = await serve((_request, response) => response.write("x".repeat(2000)));

    expect(await refusal(clientFor([site], { maxBytes: 1000 })(site.url))).toContain("more than 1000 bytes");
  });

  it("is dropped at the time limit when it never ends", async () => {
    const site = await serve((_request, response) => response.write("x"));

    expect(await refusal(clientFor([site], { timeoutMs: 50 })(site.url))).toContain("too long");
  });

  it("is refused when it is cut off or damaged", async () => {
    const cut = await serve((_request, response) => response.write("x", () => response.destroy()));
    const damaged = await serve(sending("gzip", "hello"));

    expect(await refusal(clientFor([cut])(cut.url))).toContain("broke off");
    expect(await refusal(clientFor([damaged])(damaged.url))).toContain("damaged");
  });
});

describe("a request", () => {
  it("gives up on a look-up that never answers", async () => {
    const client = clientFor([], { timeoutMs: 50, resolve: () => new Promise(() => {}) });

    expect(await refusal(client("http://blog.test/"))).toContain("too long");
  });

  it("says when a name does not exist", async () => {
    const resolve = () => Promise.reject(Object.assign(new Error("no"), { code: "ENOTFOUND" }));

    expect(await refusal(clientFor([], { resolve })("http://blog.test/"))).toContain(
      "blog.test was not found",
    );
  });

  it("stops with the signal of its Web", async () => {
    const stop = new AbortController();
    const site = await serve(() => stop.abort());

    expect(await refusal(createWeb(clientFor([site]), stop.signal).get(site.url))).toContain("stopped");
  });
});
