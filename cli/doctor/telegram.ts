import { GrammyError } from "grammy";
import { createApi, describeFailure, isBadToken, isProxyFailure, type TelegramLink } from "../../bot/api.ts";
import { deliveryError } from "../../bot/webhook.ts";
import { SECOND } from "../../src/time/units.ts";
import { TOKEN_REFUSED } from "../token.ts";
import { type Finding, failure, ok, skipped, warning } from "./finding.ts";

const TIMEOUT = 10 * SECOND;

export async function checkToken(link: TelegramLink | undefined): Promise<Finding> {
  if (!link) return failure("TELEGRAM_BOT_TOKEN is not set. Get a token from @BotFather and put it in .env.");

  try {
    return ok(`Telegram knows it as @${(await createApi(link, TIMEOUT).getMe()).username}.`);
  } catch (error) {
    return failure(isBadToken(error) ? TOKEN_REFUSED : unreachable(error));
  }
}

/** `wanted` is the webhook that the settings ask for. */
export async function checkWebhook(
  link: TelegramLink,
  wanted: string | undefined,
  now: number,
): Promise<Finding> {
  try {
    const info = await createApi(link, TIMEOUT).getWebhookInfo();
    const { url, pending_update_count: waiting } = info;

    if (!url && !wanted) return ok("None is set.");
    if (!url) return warning("None is set yet. Tickler sets it when it starts, and logs a refusal.");

    // Only the host is shown, since the path of a webhook is often a secret.
    if (url !== wanted) {
      return failure(
        `Updates go to a webhook at ${new URL(url).host}. Stop the program that set it, then start or restart Tickler, which ${wanted ? "replaces" : "removes"} it.`,
      );
    }

    const error = deliveryError(info, now);
    return error
      ? failure(
          `Telegram cannot deliver to ${url} (${error}), and holds ${waiting} update${waiting === 1 ? "" : "s"}. Check that Tickler is running, then the proxy and its certificate.`,
        )
      : ok(`Telegram posts updates to ${url}.`);
  } catch (error) {
    return failure(unreachable(error));
  }
}

/**
 * Telegram ends a waiting getUpdates with 409 when another arrives, so a second poller shows up only if it
 * asks while this call waits. The call has no offset, so it marks no update as handled.
 */
export async function checkPoller(link: TelegramLink, seconds: number): Promise<Finding> {
  try {
    const waiting = await createApi(link, seconds * SECOND + TIMEOUT).getUpdates({
      limit: 1,
      timeout: seconds,
    });

    return waiting.length > 0
      ? skipped("Messages are waiting for the bot, so Telegram ended the test early. They are untouched.")
      : ok(`No other program asked for updates within ${seconds} s.`);
  } catch (error) {
    return error instanceof GrammyError && error.error_code === 409
      ? failure("Another program is using this token. Stop it, or get a new token from @BotFather.")
      : warning(unreachable(error));
  }
}

function unreachable(error: unknown): string {
  const fix = isProxyFailure(error)
    ? "Check HTTPS_PROXY."
    : "Check the network and TELEGRAM_API_ROOT. Where Telegram is blocked, set HTTPS_PROXY.";

  return `Cannot reach Telegram (${describeFailure(error)}). ${fix}`;
}
