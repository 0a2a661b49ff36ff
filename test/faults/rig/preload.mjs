// Loaded into the bot with `node --import`, so that the product needs no test hooks.
import { openSync, readSync } from "node:fs";
import { pathToFileURL } from "node:url";

const clockFile = openSync(process.env.FAULTS_CLOCK, "r");
const offset = new Float64Array(1);
const realNow = Date.now;

Date.now = () => {
  readSync(clockFile, offset, 0, 8, 0);
  return realNow() + offset[0];
};
globalThis.Date = new Proxy(Date, {
  construct: (target, args, newTarget) =>
    Reflect.construct(target, args.length > 0 ? args : [Date.now()], newTarget),
});

// The pipe closes when the suite ends, however it ends, so no bot is left behind.
process.stdin
  .on("end", () => process.exit(70))
  .resume()
  .unref();

const built = (path) => import(new URL(`../${path}`, pathToFileURL(process.argv[1])));
const { BUILT_IN_JOB_TYPES } = await built("plugins/index.js");
const { z } = await built("src/plugin-api.js");

BUILT_IN_JOB_TYPES.push(
  {
    type: "faulty",
    title: "Faulty",
    description: "Misbehaves.",
    words: [],
    config: z.object({
      fault: z.enum(["throws", "hangs"]).meta({ title: "Fault", description: "What it does." }),
      always: z.boolean().meta({ title: "Always", description: "Or only half of the time." }),
    }),

    run({ name, config, now }) {
      if (!config.always && Math.floor(now / 7000) % 2 === 0)
        return { message: { text: `📰 ${name}`, entities: [] } };

      console.log(`@fault plugin-${config.fault}`);
      if (config.fault === "throws") throw new Error("The plugin broke.");

      return new Promise(() => {});
    },
  },
  {
    type: "probe",
    title: "Probe",
    description: "Shows that runs start.",
    words: [],
    config: z.object({}),

    run() {
      console.log("@probe");
      return {};
    },
  },
);
