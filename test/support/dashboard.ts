import { createHmac } from "node:crypto";
import { parseHTML } from "linkedom";

/** Asks for a link in `where`, and reads it from the person's private chat. */
export async function linkOf(person, where = person) {
  await where.say("/web");

  return /http\S+$/.exec(person.last.text)[0];
}

/** A browser with no scripts: it keeps a cookie, follows redirects and sends forms. */
export function visitor(world) {
  const self = { cookie: "", setCookie: "", page: undefined, get, post, press, signIn };

  async function request(path, { headers, ...init } = {}) {
    const response = await fetch(world.url + path, {
      ...init,
      redirect: "manual",
      headers: { connection: "close", cookie: self.cookie, ...headers },
    });
    const source = await response.text();
    const [setCookie] = response.headers.getSetCookie();
    if (setCookie) Object.assign(self, { setCookie, cookie: setCookie.split(";")[0] });

    await world.settle();
    if (response.status === 303) return request(response.headers.get("location"));

    const { document } = parseHTML(source);
    const all = (selector) =>
      [...document.querySelectorAll(selector)].map(({ textContent }) =>
        textContent.replace(/\s+/g, " ").trim(),
      );

    self.page = { path, status: response.status, headers: response.headers, source, document, all };
    return Object.assign(self.page, { text: all("main").join() });
  }

  function get(path) {
    return request(path);
  }

  function post(path, fields = {}, headers = { origin: world.url }) {
    return request(path, { method: "POST", body: new URLSearchParams(fields), headers });
  }

  /** Presses a button of the last page, with the form's fields changed to `typed`. */
  function press(label, typed = {}) {
    const button = [...self.page.document.querySelectorAll("button")].find(
      ({ textContent }) => textContent.trim() === label,
    );
    if (!button) throw new Error(`No button ${label} on: ${self.page.text}`);

    const form = button.closest("form");
    const fields = [...form.querySelectorAll("input:not([type=radio]), textarea, select"), button]
      .filter((field) => field.getAttribute("name"))
      .map((field) => [field.getAttribute("name"), field.getAttribute("value") ?? field.value ?? ""]);

    return post(form.getAttribute("action"), { ...Object.fromEntries(fields), ...typed });
  }

  async function signIn(person, where) {
    await get(`/sign-in${new URL(await linkOf(person, where)).search}`);
    await press("Sign in");

    return self;
  }

  return self;
}

/** What Telegram hands a Mini App. */
export function initDataFor(world, user, { token = world.telegram.token, ageSeconds = 0 } = {}) {
  const fields = {
    auth_date: String(Math.floor(world.clock.now() / 1000) - ageSeconds),
    query_id: "AAH1",
    signature: "c2ln",
    user: JSON.stringify(user),
  };
  const secret = createHmac("sha256", "WebAppData").update(token).digest();
  const signed = Object.entries(fields).map((pair) => pair.join("="));
  const hash = createHmac("sha256", secret).update(signed.join("\n")).digest("hex");

  return new URLSearchParams([["hash", hash], ...Object.entries(fields).reverse()]).toString();
}
