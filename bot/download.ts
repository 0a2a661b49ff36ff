import { readFile } from "node:fs/promises";
import { isAbsolute } from "node:path";
import { UserError } from "../src/base/errors.ts";
import { MINUTE } from "../src/time/units.ts";
import { DEFAULT_API_ROOT, type TelegramLink } from "./api.ts";
import type { BotContext } from "./context.ts";

/** The file that the message carries. `what` names it in the error. */
export async function download(
  ctx: BotContext,
  { apiRoot, token }: TelegramLink,
  what: string,
): Promise<Uint8Array> {
  const path = await ctx.getFile().then(
    ({ file_path }) => file_path ?? "",
    () => failed(what),
  );

  // A Bot API server that runs with --local names a file on its disk. Only the owner's own server may do so.
  if (apiRoot !== DEFAULT_API_ROOT && isAbsolute(path)) return readFromDisk(path, what);

  try {
    const response = await fetch(`${apiRoot}/file/bot${token}/${path}`, {
      signal: AbortSignal.timeout(MINUTE),
    });
    if (!response.ok) throw new Error(response.statusText);

    return new Uint8Array(await response.arrayBuffer());
  } catch {
    return failed(what);
  }
}

async function readFromDisk(path: string, what: string): Promise<Uint8Array> {
  try {
    return await readFile(path);
  } catch {
    throw new UserError(
      `I cannot read that ${what} on the Bot API server's disk, so nothing was saved. Whoever runs me must let me read that server's folder, at the same path.`,
    );
  }
}

/** It leaves out the cause, which would carry the address, and with it the token. */
function failed(what: string): never {
  throw new UserError(
    `I could not fetch that ${what} from Telegram. Nothing was saved; please send it again.`,
  );
}
