import { describe, expect, test } from "vitest";
import { parseSettings, redactorFor } from "../../../cli/settings.ts";
import { createHttpClient } from "../../../src/io/net/client.ts";
import { proxyFor } from "../../../src/io/net/proxy.ts";
import { freePort } from "../../stand-ins/ports.ts";
import { startProxy, startSocksProxy } from "./proxies.ts";
import { hello, redirecting, serve } from "./server.ts";

const wayTo = (address, env) => proxyFor(parseSettings(env).proxies, new URL(address))?.url ?? "direct";

describe("the settings", () => {
  test.each([
    [{ HTTPS_PROXY: "http://a.test:3128/" }, "http://a.test:3128", "direct"],
    [{ https_proxy: "a.test:3128", http_proxy: "b.test:80" }, "http://a.test:3128", "http://b.test"],
    [{ HTTP_PROXY: "http://me:secret@b.test:1" }, "http://b.test:1", "http://b.test:1"],
    [{ https_proxy: "", HTTPS_PROXY: "https://a.test" }, "https://a.test", "direct"],
    [{ https_proxy: "socks5h://a.test:1080", HTTPS_PROXY: "b.test" }, "socks5://a.test:1080", "direct"],
    [{ HTTPS_PROXY: "socks://a.test:1080" }, "socks5://a.test:1080", "direct"],
    [{ NO_PROXY: "site.test" }, "direct", "direct"],
  ])("%j", (env, secure, plain) => {
    expect([wayTo("https://site.test", env), wayTo("http://site.test", env)]).toEqual([secure, plain]);
  });

  test.each([
    ["*", "https://site.test", true],
    ["other.test, Site.test", "https://www.site.test.", true],
    [".site.test", "https://site.test", true],
    ["*.site.test", "https://a.b.site.test", true],
    ["site.test", "https://website.test", false],
    ["site.test:443", "https://site.test", true],
    ["site.test:8443", "https://site.test", false],
    ["93.184.0.0/16,::1", "https://93.184.216.34", true],
    ["93.184.0.0/16", "https://93.185.0.1", false],
    ["2606:4700::443", "https://[2606:4700::443]", true],
    ["", "http://localhost:11434", true],
    ["", "http://[::1]:11434", true],
    ["", "http://192.168.1.20:11434", true],
    ["", "http://ollama:11434", true],
    ["", "http://host.docker.internal:11434", true],
    ["", "http://nas.local", true],
  ])("with no_proxy=%s, %s is direct: %s", (list, address, isDirect) => {
    expect(wayTo(address, { HTTP_PROXY: "a.test:1", no_proxy: list }) === "direct").toBe(isDirect);
  });

  test.each(["socks4://me:hunter2@a.test", "http://me:hunter2#1@a.test", "http://me:12/hunter2@a.test"])(
    "%s is refused by name, and not quoted",
    (value) => {
      expect(() => parseSettings({ https_proxy: value })).toThrow(/^HTTPS_PROXY must be(?!.*hunter2)/);
    },
  );

  test("the password is a secret in every spelling", () => {
    const redact = redactorFor(parseSettings({ HTTPS_PROXY: "http://me:p%40ss%2Fword@a.test" }));

    expect(redact(`p@ss/word p%40ss%2Fword ${btoa("me:p@ss/word")}`)).toBe("[secret] [secret] [secret]");
  });
});

describe.each([
  ["http", startProxy],
  ["socks5", startSocksProxy],
])("pages through a %s proxy", (scheme, start) => {
  // This machine knows only inside.test, which leads to itself.
  async function resolve(host) {
    if (host === "inside.test" || host === "localhost") return [{ address: "127.0.0.1", family: 4 }];
    throw Object.assign(new Error("no such name"), { code: "ENOTFOUND" });
  }

  const clientFor = (proxy, env = {}, password = "p%40ss%2Fword") =>
    createHttpClient({
      ...parseSettings({ HTTP_PROXY: `${scheme}://me:${password}@${proxy.host}`, ...env }),
      resolve,
    });

  test("a name that only the proxy knows is read, and the site never sees the password", async () => {
    const site = await serve(redirecting({ "/old": [301, "http://www.site.test/new"] }));
    const proxy = await start({ "site.test:80": site.port, "www.site.test:80": site.port }, "me:p@ss/word");

    const page = await clientFor(proxy)("http://site.test/old");

    expect([page.url, Buffer.from(page.bytes).toString()]).toEqual(["http://www.site.test/new", "hello"]);
    expect(site.requests[1].headers.host).toBe("www.site.test");
    expect(site.requests[1].headers).not.toHaveProperty("proxy-authorization");
  });

  test("a large page arrives whole", async () => {
    const site = await serve((_request, response) => response.end("word ".repeat(1_000_000)));
    const proxy = await start({ "site.test:80": site.port }, "me:p@ss/word");

    expect((await clientFor(proxy)("http://site.test/")).bytes.length).toBe(5_000_000);
  });

  test.each(["127.0.0.1", "localhost", "inside.test"])(
    "%s stays private, also after a redirect, and is read directly once it is allowed",
    async (name) => {
      const inside = await serve(hello);
      const address = `http://${name}:${inside.port}/`;
      const site = await serve(redirecting({ "/": [302, address] }));
      const proxy = await start(
        { "site.test:80": site.port, [`${name}:${inside.port}`]: inside.port },
        "me:p@ss/word",
      );

      await expect(clientFor(proxy)(address)).rejects.toThrow("is a private address");
      await expect(clientFor(proxy)("http://site.test/")).rejects.toThrow("is a private address");
      expect(inside.connections).toBe(0);

      expect((await clientFor(proxy, { ALLOW_PRIVATE_HOSTS: name })(address)).status).toBe(200);
      expect(proxy.asked).toEqual(["site.test:80"]);
    },
  );

  test("a local name, or one in NO_PROXY, is never given to the proxy", async () => {
    const proxy = await start({}, "me:p@ss/word");
    const client = clientFor(proxy, { NO_PROXY: "site.test" });

    for (const name of ["wiki", "wiki.internal", "site.test"])
      await expect(client(`http://${name}/`)).rejects.toThrow("was not found");
    expect(proxy.asked).toEqual([]);
  });

  test("the proxy is named when it is at fault", async () => {
    const proxy = await start({}, "me:p@ss/word");
    const stopped = { host: `127.0.0.1:${await freePort()}` };

    await expect(clientFor(proxy, {}, "wrong")("http://site.test/")).rejects.toThrow(
      "because the proxy wants another user name or password",
    );
    await expect(clientFor(proxy)("https://site.test/")).rejects.toThrow(
      /because the proxy (answered with status 502|could not connect to it)/,
    );
    await expect(clientFor(stopped)("http://site.test/")).rejects.toThrow("the proxy cannot be reached");
  });
});
