import { readFile } from "node:fs/promises";
import { isAbsolute } from "node:path";
import { UserError } from "../src/base/errors.ts";
import { phrase } from "../src/base/text/t.ts";
import { MINUTE } from "../src/time/units.ts";
import { DEFAULT_API_ROOT, type TelegramLink } from "./api.ts";
import type { BotContext } from "./context.ts";

/** The file that the message carries. */
export async function download(ctx: BotContext, { apiRoot, token }: TelegramLink): Promise<Uint8Array> {
  const isVoice = ctx.message?.voice !== undefined;
  const path = await ctx.getFile().then(
    ({ file_path }) => file_path ?? "",
    () => failed(isVoice),
  );

  // A Bot API server that runs with --local names a file on its disk. Only the owner's own server may do so.
  if (apiRoot !== DEFAULT_API_ROOT && isAbsolute(path))
    return readFile(path).catch(() => unreadable(isVoice));

  try {
    const response = await fetch(`${apiRoot}/file/bot${token}/${path}`, {
      signal: AbortSignal.timeout(MINUTE),
    });
    if (!response.ok) throw new Error(response.statusText);

    return new Uint8Array(await response.arrayBuffer());
  } catch {
    return failed(isVoice);
  }
}

function unreadable(isVoice: boolean): never {
  throw new UserError(
    phrase(
      "I cannot read that {isVoice, select, true {voice message} other {file}} on the Bot API server's disk, so nothing was saved. Whoever runs me must let me read that server's folder, at the same path.",
      { isVoice },
    ),
  );
}

/** It leaves out the cause, which would carry the address, and with it the token. */
function failed(isVoice: boolean): never {
  throw new UserError(
    phrase(
      "I could not fetch that {isVoice, select, true {voice message} other {file}} from Telegram. Nothing was saved; please send it again.",
      { isVoice },
    ),
  );
}
