import { readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { kill, restart } from "./process.ts";

const DAMAGE = {
  truncated: (path, random) => truncateSync(path, random.between(0, statSync(path).size >> 1)),
  missing: (path) => rmSync(path),

  garbage(path, random) {
    const bytes = readFileSync(path);
    const from = random.between(0, bytes.length >> 1);

    writeFileSync(path, bytes.fill(`garbage${random.fraction()}`, from, Math.min(from + 8192, bytes.length)));
  },
};

/** Harms one file at least, whatever the folder holds. */
function damage({ dataDir }, harm, random) {
  const folder = join(dataDir, "queue");
  const files = readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());

  const count = Math.ceil(files.length * random.pick([0.05, 0.3, 1]));
  for (const path of random.shuffled(files.sort()).slice(0, count)) harm(path, random);

  return count > 0;
}

function faultsOf([name, harm]) {
  // Earlier damage may have left nothing to harm until the next start.
  async function strike(rig, random) {
    if (damage(rig, harm, random)) return;

    await kill(rig);
    await restart(rig);
    damage(rig, harm, random);
  }

  async function whileRunning(rig, random) {
    await strike(rig, random);
    await rig.probe(`${name} queue files`);
  }

  async function whileStopped(rig, random) {
    await kill(rig);
    damage(rig, harm, random);
    await restart(rig);
    await rig.probe(`a start on ${name} queue files`);
  }

  return [
    [`queue-${name}-running`, whileRunning],
    [`queue-${name}-stopped`, whileStopped],
  ];
}

export const EMBEDDED_FAULTS = Object.fromEntries(Object.entries(DAMAGE).flatMap(faultsOf));
