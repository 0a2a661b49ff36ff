import { html } from "hono/html";
import { LINK_MINUTES, SESSION_DAYS } from "../../../src/engine/access/sign-in.ts";
import { ASSETS } from "../assets/index.ts";
import { documentOf, type Html } from "../layout.ts";
import { pressField } from "../presses.ts";

function entryPage(title: string, body: Html): Html {
  return documentOf(
    title,
    html`<main class="entry card">
      <img src="${ASSETS.icon.path}" alt="" width="56" height="56">
      <h1>${title}</h1>${body}
    </main>`,
  );
}

export function signInPage(token: string): Html {
  return entryPage(
    "Welcome",
    html`<p>This browser stays signed in to Tickler for ${SESSION_DAYS} days.</p>
    <form method="post" action="/sign-in">
      <input type="hidden" name="token" value="${token}">${pressField()}
      <button class="primary" autofocus>Sign in</button>
    </form>`,
  );
}

export function spentLinkPage(): Html {
  return entryPage(
    "This link no longer works",
    html`<p>A link works once, within ${LINK_MINUTES} minutes. Send <kbd>/web</kbd> to the bot for a new one.</p>
    <p><a href="/">I am already signed in</a></p>`,
  );
}

export function signedOutPage(isFramed: boolean, unsaved: Html | false): Html {
  return entryPage(
    "You are signed out",
    html`<p>Send <kbd>/web</kbd> to the bot in Telegram, and open the link that it sends.</p>
    ${isFramed && html`<p>Some browsers keep no sign-in inside Telegram Web. The link works in those too.</p>`}
    ${unsaved && html`<p>Open it in this browser, then come back to this tab.</p>${unsaved}`}`,
  );
}

export function miniAppPage(): Html {
  return entryPage(
    "Opening…",
    html`<p>If nothing happens, send <kbd>/web</kbd> to the bot and open its link.</p>
    <form method="post" action="/app"><input type="hidden" name="initData"></form>
    <script src="${ASSETS.miniApp.path}"></script>`,
  );
}

export function miniAppRefusedPage(): Html {
  return entryPage(
    "I could not sign you in",
    html`<p>Close this, send <kbd>/web</kbd> to the bot, and press its button again.</p>`,
  );
}

export function problemPage(problem: string, unsaved: Html | false = false): Html {
  return entryPage(
    "That did not work",
    html`<p>${problem}</p>${unsaved}<p><a href="/">Back to the week</a></p>`,
  );
}
