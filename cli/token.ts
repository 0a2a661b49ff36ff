import { appendFileSync, chmodSync } from "node:fs";
import { createInterface } from "node:readline/promises";
import { createApi, describeFailure, isBadToken, type TelegramLink } from "../bot/api.ts";
import { UserError } from "../src/base/errors.ts";
import { SECOND } from "../src/time/units.ts";
import { telegramLink } from "./network.ts";
import { ENV_FILE, type Settings, TOKEN_PATTERN } from "./settings.ts";

export const TOKEN_REFUSED =
  "Telegram refuses TELEGRAM_BOT_TOKEN. Copy the bot's current token from @BotFather.";

/** Throws if Telegram refuses the token. Returns why Telegram could not be reached, or null if all is well. */
export async function checkToken(link: TelegramLink): Promise<string | null> {
  try {
    await createApi(link, 5 * SECOND).getMe();
    return null;
  } catch (error) {
    if (isBadToken(error)) throw new UserError(TOKEN_REFUSED);

    return describeFailure(error);
  }
}

/** Asks until a token works, and saves it. Returns nothing when the user would rather chat in the terminal. */
export async function askForToken(settings: Settings): Promise<string | undefined> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  terminal.on("SIGINT", () => process.exit(130));
  console.log(
    "Tickler needs a Telegram bot. Send /newbot to https://t.me/BotFather, and it gives you a token.",
  );

  try {
    for (;;) {
      const token = (
        await terminal.question("Paste the token, or press Enter to try Tickler in this terminal: ")
      ).trim();
      if (!token) return undefined;

      const problem = await problemWith(token, settings);
      if (problem) {
        console.log(problem);
        continue;
      }

      // In .env the last line for a name counts, so this also overrides an empty TELEGRAM_BOT_TOKEN.
      appendFileSync(ENV_FILE, `\nTELEGRAM_BOT_TOKEN=${token}\n`, { mode: 0o600 });
      chmodSync(ENV_FILE, 0o600);
      console.log(`The token works, and is saved in ${ENV_FILE}.`);

      return token;
    }
  } finally {
    terminal.close();
  }
}

async function problemWith(token: string, settings: Settings): Promise<string | null> {
  if (!TOKEN_PATTERN.test(token)) return "That is not a token. One looks like 123456:ABC-def.";

  return checkToken(telegramLink(settings, token)).then(
    (failure) =>
      failure && `Cannot reach Telegram to check it (${failure}). Check the network, and paste it again.`,
    () => "Telegram refuses that token. Copy it again from @BotFather.",
  );
}
