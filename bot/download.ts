import { UserError } from "../src/errors.ts";
import { MINUTE } from "../src/time/units.ts";
import type { TelegramLink } from "./api.ts";
import type { BotContext } from "./context.ts";

/** The file that the message carries. `what` names it in the error. */
export async function download(
  ctx: BotContext,
  { apiRoot, token }: TelegramLink,
  what: string,
): Promise<Uint8Array> {
  try {
    const { file_path: path } = await ctx.getFile();
    const response = await fetch(`${apiRoot}/file/bot${token}/${path}`, {
      signal: AbortSignal.timeout(MINUTE),
    });
    if (!response.ok) throw new Error(response.statusText);

    return new Uint8Array(await response.arrayBuffer());
  } catch {
    // The cause would carry the address, and with it the token.
    throw new UserError(
      `I could not fetch that ${what} from Telegram. Nothing was saved; please send it again.`,
    );
  }
}
