import { spawn } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { setPriority } from "node:os";
import { delimiter, join } from "node:path";
import { Readable } from "node:stream";
import { UserError } from "../../base/errors.ts";
import { type Phrase, phrase, type Wording } from "../../base/text/t.ts";

export type Program = "ffmpeg" | "ffprobe" | "espeak-ng";

export interface RunOptions {
  signal: AbortSignal;
  timeoutMs: number;
  /** The sentence for the chat when the program fails. Its own words, which name paths, are the `cause`. */
  failure: Wording;
  input?: Iterable<string> | AsyncIterable<Uint8Array>;
}

const STOPPED = phrase("The work on the audio was stopped.");
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

/** Starts no process, so it can be asked every time, and sees a program that came after the start. */
export function isInstalled(program: Program): boolean {
  const file = process.platform === "win32" ? `${program}.exe` : program;

  return (process.env.PATH ?? "").split(delimiter).some((folder) => {
    try {
      accessSync(join(folder, file), constants.X_OK);
      return true;
    } catch {
      return false;
    }
  });
}

function installAdvice(program: Program): Phrase {
  const name = program === "ffprobe" ? "ffmpeg" : program;

  return phrase("Install {name} on the bot's machine (apt install {name}, or brew install {name}).", {
    name,
  });
}

/** Resolves to what it printed. Settles only once the process is gone, so its files can be removed. */
export async function runProgram(program: Program, args: string[], options: RunOptions): Promise<Buffer> {
  const { signal, timeoutMs, failure, input = [] } = options;
  if (signal.aborted) throw new UserError(STOPPED);

  const child = spawn(program, args, { env: { PATH: process.env.PATH } });
  const output: Buffer[] = [];
  let outputBytes = 0;
  let complaint = "";
  let reason: Error | undefined;

  function stop(why: Error): void {
    reason ??= why;
    child.kill("SIGKILL");
  }

  const abort = (): void => stop(new UserError(STOPPED));
  const timeout = setTimeout(
    () => stop(new UserError(phrase("{program} took too long.", { program }))),
    timeoutMs,
  );
  signal.addEventListener("abort", abort);

  child.on("error", (cause: NodeJS.ErrnoException) => {
    const problem = cause.code === "ENOENT" ? installAdvice(program) : failure;
    reason ??= new UserError(problem, { cause });
  });
  child.stdout.on("data", (chunk: Buffer) => {
    outputBytes += chunk.length;
    if (outputBytes > MAX_OUTPUT_BYTES) stop(new UserError(phrase("A piece of the audio is too long.")));
    else output.push(chunk);
  });
  child.stderr.on("data", (chunk: Buffer) => {
    complaint = (complaint + chunk).slice(-2000);
  });

  // A program that stops reading says why in its exit code.
  child.stdin.on("error", () => {});
  const source = Readable.from(input, { highWaterMark: 1 }).on("error", stop);
  source.pipe(child.stdin);

  lowerPriority(child.pid);
  const code = await new Promise((resolve) => child.on("close", resolve));

  source.destroy();
  clearTimeout(timeout);
  signal.removeEventListener("abort", abort);

  if (reason) throw reason;
  if (code === 0) return Buffer.concat(output);

  const isDiskFull = complaint.includes("No space left on device");
  throw new UserError(isDiskFull ? phrase("The bot's disk is full.") : failure, { cause: complaint });
}

function lowerPriority(pid: number | undefined): void {
  try {
    if (pid) setPriority(pid, 10);
  } catch {
    // It has ended already.
  }
}
