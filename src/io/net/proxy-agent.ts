import { Agent, type Dispatcher, Pool, ProxyAgent, Socks5ProxyAgent, setGlobalDispatcher } from "undici";
import { basicCredentials, type Proxies, type ProxyServer, proxyFor } from "./proxy.ts";

export function createProxyAgent(proxy: ProxyServer): Dispatcher {
  const { url, username, password } = proxy;
  if (url.startsWith("socks5:")) return new Socks5ProxyAgent(url, { username, password });

  return new ProxyAgent({
    uri: url,
    token: username || password ? `Basic ${basicCredentials(proxy)}` : undefined,
    // Plain HTTP is forwarded, since most proxies open tunnels only to port 443.
    proxyTunnel: false,
  });
}

/** From now on the process's `fetch` follows the proxy settings. */
export function proxyGlobalFetch(proxies: Proxies): void {
  setGlobalDispatcher(
    new Agent({
      factory(origin, options) {
        const proxy = proxyFor(proxies, new URL(origin));

        return proxy ? createProxyAgent(proxy) : new Pool(origin, options);
      },
    }),
  );
}
