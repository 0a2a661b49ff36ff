import type { LookupAddress } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import { Agent, buildConnector, type Dispatcher } from "undici";
import { type AddressRule, isPublic } from "./addresses.ts";
import { privateAddress } from "./failures.ts";
import { type Proxies, type ProxyServer, proxyFor } from "./proxy.ts";
import { createProxyAgent } from "./proxy-agent.ts";

export type Resolver = (host: string) => Promise<LookupAddress[]>;

/** Chooses the way to one address, and is asked again at each redirect. */
export type Router = (url: URL) => Promise<{ agent: Dispatcher; isProxied: boolean }>;

/**
 * A proxy cannot apply the rule, so a name with any private address takes the direct way, where the rule
 * decides. A name that this machine cannot look up is left to the proxy: behind one, that may be every name.
 */
export function createRouter(allows: AddressRule, resolve: Resolver, proxies: Proxies | undefined): Router {
  const direct = { agent: createAgent(allows, resolve), isProxied: false };
  const agents = new Map<ProxyServer, Dispatcher>();

  return async (url) => {
    const proxy = proxyFor(proxies, url);
    if (!proxy) return direct;

    const found = await resolve(url.hostname).catch(() => []);
    if (found.some(({ address }) => !isPublic(address))) return direct;

    const agent = agents.get(proxy) ?? createProxyAgent(proxy);
    agents.set(proxy, agent);

    return { agent, isProxied: true };
  };
}

/**
 * Applies the rule inside the socket's own look-up, so a name cannot give one address to the check
 * and another to the connection.
 */
function createAgent(allows: AddressRule, resolve: Resolver): Agent {
  return new Agent({
    connect(options, callback): void {
      const host = options.hostname;
      const port = Number(options.port) || (options.protocol === "https:" ? 443 : 80);

      // A socket looks nothing up for an IP literal.
      if (isIP(host) && !allows({ host, port, address: host })) {
        callback(privateAddress(host), null);
        return;
      }

      const lookup: LookupFunction = (_name, { all }, answer) => {
        resolve(host).then(
          (found) => {
            const allowed = found.filter(({ address }) => allows({ host, port, address }));
            const [first] = allowed;

            if (!first) answer(privateAddress(host), []);
            else if (all) answer(null, allowed);
            else answer(null, first.address, first.family);
          },
          (error: Error) => answer(error, []),
        );
      };

      buildConnector({ lookup, maxCachedSessions: 0 })(options, callback);
    },
  });
}
