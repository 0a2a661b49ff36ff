import { describe, expect, it } from "vitest";
import { UserError } from "../../../src/base/errors.ts";
import { createAddressRule, isPublic } from "../../../src/io/net/addresses.ts";

describe("isPublic", () => {
  it.each(["8.8.8.8", "172.32.0.1", "2606:4700::1111", "::ffff:8.8.8.8", "64:ff9b::808:808"])(
    "allows %s",
    (address) => {
      expect(isPublic(address)).toBe(true);
    },
  );

  it.each([
    ...["127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "100.64.0.1", "169.254.169.254"],
    ...["168.63.129.16", "192.0.0.192", "198.18.0.1", "224.0.0.1", "240.0.0.1", "255.255.255.255"],
    ...["2130706433", "0x7f.1", "0177.0.0.1", "127.1"],
    ...[
      "::",
      "::1",
      "[::1]",
      "fe80::1%eth0",
      "fd00::1",
      "fec0::1",
      "ff02::1",
      "::ffff:127.0.0.1",
      "::7f00:1",
    ],
    ...["64:ff9b::a00:1", "64:ff9b:1::1", "2002:7f00:1::", "2001::1", "", "example.com"],
  ])("refuses %j", (address) => {
    expect(isPublic(address)).toBe(false);
  });
});

describe("an exception", () => {
  it.each([
    ["NAS.local", "nas.local.", 80, "192.168.1.5", true],
    ["nas.local", "evil.nas.local", 80, "192.168.1.5", false],
    ["nas.local:8080", "nas.local", 8080, "192.168.1.5", true],
    ["nas.local:80", "nas.local", 6379, "192.168.1.5", false],
    [" 192.168.1.5 ", "nas.local", 443, "192.168.1.5", true],
    ["192.168.1.5", "nas.local", 443, "192.168.1.50", false],
    ["10.0.0.0/8", "wiki", 80, "::ffff:10.2.3.4", true],
    ["10.0.0.0/8", "wiki", 80, "fd00::1", false],
    ["fd00::/8", "wiki", 80, "fd12::1", true],
    ["::1", "::1", 80, "0:0:0:0:0:0:0:1", true],
    ["[::1]:81", "::1", 80, "::1", false],
    ["", "wiki", 80, "10.0.0.1", false],
  ])("%j for %s:%i at %s gives %s", (entry, host, port, address, isAllowed) => {
    expect(createAddressRule([entry])({ host, port, address })).toBe(isAllowed);
  });

  it.each(["*", "http://nas.local/", "10.0.0.0/99", "nas:port"])("is refused when it is %j", (entry) => {
    expect(() => createAddressRule([entry])).toThrow(UserError);
  });
});
