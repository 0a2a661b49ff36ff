import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { keepFile } from "../../../engine/audio-folders.ts";
import { cutForTranscription } from "../../../io/audio/cut.ts";
import type { Transcriber } from "../../../io/audio/services.ts";
import type { Web } from "../../../io/net/web.ts";

export interface Recording {
  url: string;
  folder: string;
  maxBytes: number;
  web: Web;
  transcriber: Transcriber;
  signal: AbortSignal;
  /** Called once a step's result is on disk. It may abort the signal. */
  onKept(step: "download" | "cut" | "piece"): void;
}

/** Takes up where the folder shows that an earlier attempt stopped. */
export async function transcribeRecording(recording: Recording): Promise<string> {
  await claimFolder(recording);

  const texts: string[] = [];
  for (const piece of await piecesOf(recording)) texts.push(await textOf(piece, recording));

  return texts.filter(Boolean).join("\n\n");
}

export function removeFolder(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** Empties the folder if it holds another recording, as it does after the note's link was changed. */
async function claimFolder({ url, folder }: Recording): Promise<void> {
  const label = join(folder, "address.txt");
  if (existsSync(label) && (await readFile(label, "utf8")) === url) return;

  await removeFolder(folder);
  await keepFile(label, url);
}

async function piecesOf(recording: Recording): Promise<string[]> {
  const list = join(recording.folder, "pieces.txt");
  const whole = join(recording.folder, "download");
  const folder = join(recording.folder, "pieces");

  if (!existsSync(list)) {
    if (!existsSync(whole)) await download(whole, recording);

    const pieces = await cut(whole, folder, recording.signal);
    await keepFile(list, pieces.map((piece) => basename(piece)).join("\n"));
    recording.onKept("cut");
  }
  await rm(whole, { force: true });

  const names = (await readFile(list, "utf8")).split("\n");
  return names.filter(Boolean).map((name) => join(folder, name));
}

async function download(file: string, { url, web, maxBytes, onKept }: Recording): Promise<void> {
  const path = `${file}.tmp`;

  try {
    await web.get(url, { download: { path, maxBytes } });
    await rename(path, file);
  } finally {
    await rm(path, { force: true });
  }

  onKept("download");
}

async function cut(file: string, folder: string, signal: AbortSignal): Promise<string[]> {
  signal.throwIfAborted();
  await removeFolder(folder);
  await mkdir(folder, { mode: 0o700 });

  try {
    return await cutForTranscription(file, folder, signal);
  } catch (error) {
    // What ffmpeg cannot read may be a site's error page, and Retry would never get past it.
    if (!signal.aborted) await rm(file, { force: true });
    throw error;
  }
}

async function textOf(piece: string, { transcriber, signal, onKept }: Recording): Promise<string> {
  const kept = `${piece}.txt`;

  if (!existsSync(kept)) {
    signal.throwIfAborted();

    const text = await transcriber.transcribe(await readFile(piece), basename(piece), signal);
    await keepFile(kept, text.trim());
    onKept("piece");
  }
  await rm(piece, { force: true });

  return readFile(kept, "utf8");
}
