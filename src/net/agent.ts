import type { LookupAddress } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import { Agent, buildConnector } from "undici";
import type { AddressRule } from "./addresses.ts";
import { privateAddress } from "./failures.ts";

export type Resolver = (host: string) => Promise<LookupAddress[]>;

/**
 * Applies the rule inside the socket's own look-up, so a name cannot give one address to the check
 * and another to the connection.
 */
export function createAgent(allows: AddressRule, resolve: Resolver): Agent {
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
