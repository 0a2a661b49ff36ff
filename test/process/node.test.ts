import { expect, test } from "vitest";
import { requireSoundNode } from "../../cli/node-version.ts";
import { COMMAND, startMachine } from "./tickler.ts";

test.each(["24.19.0", "24.20.1", "24.21.0"])(
  "Node %s is refused only where SQLite was compiled with it",
  (version) => {
    expect(() => requireSoundNode(version, () => true)).toThrow(
      /24\.22 or later.*npm rebuild better-sqlite3/,
    );
    expect(() => requireSoundNode(version, () => false)).not.toThrow();
  },
);

test.each(["20.19.0", "22.20.0", "24.2.0", "24.18.1", "24.22.0"])("Node %s runs", (version) => {
  expect(() => requireSoundNode(version, () => true)).not.toThrow();
});

test("the command gives each of a name's addresses over a second to connect", async () => {
  const { node } = await startMachine();
  const report = `import net from "node:net"; process.on("exit", () => console.error(net.getDefaultAutoSelectFamilyAttemptTimeout()))`;

  const command = node([
    "--import",
    `data:text/javascript,${encodeURIComponent(report)}`,
    COMMAND,
    "--version",
  ]);
  await command.exited;

  expect(Number(/^\d+$/m.exec(command.output))).toBeGreaterThan(1000);
});
