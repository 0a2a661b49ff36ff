import { isIPv6 } from "node:net";
import ipaddr from "ipaddr.js";
import { UserError } from "../../base/errors.ts";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

export interface Destination {
  /** As the URL names it. */
  host: string;
  port: number;
  /** The IP address that the socket would connect to. */
  address: string;
}

export type AddressRule = (destination: Destination) => boolean;

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");
/** Azure serves its machines' private configuration from this public-looking address. */
const AZURE_HOST = "168.63.129.16";

/** Allows public addresses and the exceptions: names or IPs with an optional port, and CIDR ranges. */
export function createAddressRule(exceptions: string[]): AddressRule {
  const rules = exceptions
    .map((entry) => entry.trim())
    .filter((entry) => entry !== "")
    .map(readException);

  return (destination) => isPublic(destination.address) || rules.some((allows) => allows(destination));
}

export function isPublic(text: string): boolean {
  const address = readAddress(text);
  if (!address) return false;

  // On an IPv6-only network, every IPv4 site is reached through this prefix.
  if (isWithin(address, NAT64)) return isPublic(address.toByteArray().slice(12).join("."));
  if (address.kind() === "ipv6" && !isWithin(address, GLOBAL_IPV6)) return false;

  return address.range() === "unicast" && address.toString() !== AZURE_HOST;
}

function readException(entry: string): AddressRule {
  if (ipaddr.isValidCIDR(entry)) {
    const range = ipaddr.parseCIDR(entry);
    return ({ address }) => isWithin(readAddress(address), range);
  }

  const parts = /^(\[.+\]|[^:/@?#*\s]+)(?::(\d{1,5}))?$/.exec(isIPv6(entry) ? `[${entry}]` : entry);
  const name = parts && URL.parse(`http://${parts[1]}`)?.hostname;
  if (!parts || !name) {
    throw new UserError(
      "ALLOW_PRIVATE_HOSTS takes host names or IP addresses, with or without a port, and ranges, " +
        "such as nas.local, 192.168.1.5:8080 or 10.0.0.0/8.",
    );
  }

  const listed = readAddress(name)?.toString();

  return ({ host, port, address }) => {
    if (parts[2] !== undefined && Number(parts[2]) !== port) return false;

    return listed ? listed === readAddress(address)?.toString() : plainName(name) === plainName(host);
  };
}

function readAddress(text: string): Address | null {
  const bare = text.replace(/^\[(.*)\]$/, "$1");

  return ipaddr.isValid(bare) ? ipaddr.process(bare) : null;
}

function isWithin(address: Address | null, range: [Address, number]): boolean {
  return address?.kind() === range[0].kind() && address.match(range);
}

function plainName(host: string): string {
  return host.toLowerCase().replace(/\.$/, "");
}
