#!/usr/bin/env node
import { setDefaultAutoSelectFamilyAttemptTimeout } from "node:net";
import { setFlagsFromString } from "node:v8";
import { Command } from "commander";
import { UserError } from "../src/base/errors.ts";
import { VERSION } from "../src/base/package-root.ts";
import { requireSoundNode } from "./node-version.ts";
import type { Settings } from "./settings.ts";

// Whatever Tickler writes is private to the user who runs it.
process.umask(0o077);

// By default Node gives each of a host's IP addresses 250 ms to connect, so on a slow link without IPv6 all fail.
setDefaultAutoSelectFamilyAttemptTimeout(2500);

// For a command that streams. Left alone, V8 lets garbage grow to several times what is in use.
const collectSooner = (): void => setFlagsFromString("--heap-growing-percent=20");

const settings = async (): Promise<Settings> => (await import("./settings.ts")).loadSettings();

// Each command loads its own code, so that a quick one starts quickly.
const program = new Command("tickler")
  .description("A Telegram bot whose reminders arrive on time")
  .version(VERSION)
  .hook("preAction", () => requireSoundNode());

program
  .command("start")
  .description("run the bot")
  .action(async () => {
    // First, so that a wrong setting is named without waiting for the whole bot to load.
    const loaded = await settings();

    await (await import("./start.ts")).runStart(loaded);
  });

program
  .command("worker")
  .description("read, summarise, transcribe and speak for a bot on another machine, through its Redis")
  .option("--bot <id>", "the bot to work for: the digits before the colon in its token")
  .option("--concurrency <jobs>", "how many jobs of each stage to run at once", "8")
  .action(async (options: { bot?: string; concurrency: string }) =>
    (await import("./worker.ts")).runWorker(options),
  );

program
  .command("chat")
  .description("talk to the same bot in this terminal, on a database of its own")
  .action(async () => (await import("./chat.ts")).runChat());

program
  .command("when")
  .description("explain a phrase, a cron line or an RRULE")
  .argument("[text...]")
  .option("--jsonl", "read {text, now, timezone} lines and print a {title, next} line for each")
  .option("--timezone <zone>", "an IANA name (default: this machine's)")
  .option("--now <time>", "an ISO time to count from")
  .action(async (words: string[], options: { jsonl?: boolean; timezone?: string; now?: string }) =>
    (await import("./when.ts")).runWhen(words.join(" ") || undefined, options),
  );

program
  .command("backup")
  .description("copy the database, audio and plugins, also while the bot runs")
  .argument("[file]", "a new file, or a folder (default: the data folder's backups)")
  .action(async (file: string | undefined) =>
    console.log(await (await import("./backup.ts")).runBackup(await settings(), file)),
  );

program
  .command("restore")
  .description("replace the database with a backup, while the bot is stopped")
  .argument("<file>")
  .action(async (file: string) =>
    console.log(await (await import("./restore.ts")).runRestore(await settings(), file)),
  );

program
  .command("export")
  .description("write everything as JSON, with Markdown notes, calendars and episodes, in one zip")
  .argument("[path]", "a new .zip, a new .json for the JSON alone, or a folder (default: this one)")
  .option("--chat <id>", "only the chat with this Telegram id")
  .hook("preAction", collectSooner)
  .action(async (path: string | undefined, options: { chat?: string }) =>
    console.log(await (await import("./export.ts")).runExport(await settings(), { path, ...options })),
  );

program
  .command("import")
  .description("add an export, feeds, bookmarks, notes, Todoist tasks or a calendar, also while the bot runs")
  .argument("<file>")
  .option("--chat <id>", "the chat that gets what another app exported (default: the owner's)", Number)
  .hook("preAction", collectSooner)
  .action(async (file: string, options: { chat?: number }) =>
    console.log(
      await (await import("./import.ts")).runImport(await settings(), file, undefined, options.chat),
    ),
  );

program
  .command("preview")
  .description("show what the bot reads in a file or at an address, and store nothing")
  .argument("<file-or-url>")
  .option("--json", "{items: [{title, url}]} for a list, or {title, text} for a page")
  .option("--from <instant>", "for a calendar: also {events: [{title, start}]}, from then (default: now)")
  .option("--days <n>", "for that many days (default: 30)")
  .action(async (target: string, options: { json?: boolean; from?: string; days?: string }) =>
    console.log(
      await (await import("./preview.ts")).runPreview(
        target,
        options,
        await (await import("./registry.ts")).previewParts(await settings()),
      ),
    ),
  );

const plugin = program.command("plugin").description("manage the plugins in the data folder");

async function managePlugins(
  act: (commands: typeof import("./plugin.ts"), dataDir: string, taken: string[]) => Promise<string>,
): Promise<void> {
  const { builtInTypes } = await import("./registry.ts");

  console.log(await act(await import("./plugin.ts"), (await settings()).dataDir, builtInTypes()));
}

plugin
  .command("add")
  .argument("<folder-or-zip>")
  .action((path: string) =>
    managePlugins(({ addPlugin }, dataDir, taken) => addPlugin(dataDir, path, taken)),
  );

plugin
  .command("remove")
  .argument("<name>")
  .action((name: string) => managePlugins(({ removePlugin }, dataDir) => removePlugin(dataDir, name)));

plugin
  .command("list")
  .action(() => managePlugins(({ listPlugins }, dataDir, taken) => listPlugins(dataDir, taken)));

program
  .command("doctor")
  .description("check the settings, Telegram, the queue, the model, plugins, the disk and the database")
  .action(async () => {
    if (!(await (await import("./doctor.ts")).runDoctor())) process.exitCode = 1;
  });

try {
  await program.parseAsync();
} catch (error) {
  // A system error, such as a folder that cannot be written, is clear without its stack trace.
  const isExplained = error instanceof UserError || (error instanceof Error && "syscall" in error);

  console.error(isExplained ? error.message : error);
  process.exitCode = 1;
}

// Exits once the output is written, since a plugin's timer could keep the process alive.
process.stdout.write("", () => process.exit());
