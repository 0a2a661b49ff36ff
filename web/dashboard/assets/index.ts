import { hashOf } from "../../../src/engine/access/keys.ts";
import { BASE_STYLES } from "./base-styles.ts";
import { FORM_STYLES } from "./form-styles.ts";
import { ITEM_STYLES } from "./item-styles.ts";
import { LIST_STYLES } from "./list-styles.ts";
import { LOG_STYLES } from "./log-styles.ts";
import { WEEK_SCRIPT } from "./week-script.ts";
import { WEEK_STYLES } from "./week-styles.ts";

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<rect width="32" height="32" rx="9" fill="#4f46e5"/>
<g fill="none" stroke="#fff" stroke-width="2.4" stroke-linecap="round" stroke-linejoin="round">
<path d="M24.5 16A8.5 8.5 0 1 1 18 7.7"/><path d="m12.5 15.5 3.5 3.5 8-9.5"/></g></svg>`;

// Telegram puts its signed data in the hash, which a server never sees.
const MINI_APP = `const [form] = document.forms;
form.initData.value = new URLSearchParams(location.hash.slice(1)).get("tgWebAppData") ?? "";
history.replaceState(null, "", location.pathname);
form.submit();
`;

interface Asset {
  path: string;
  type: string;
  text: string;
}

/** Named by its content, so that it can be cached for good. */
function asset(extension: string, type: string, text: string): Asset {
  return { path: `/assets/${hashOf(text).slice(0, 12)}.${extension}`, type: `${type}; charset=utf-8`, text };
}

export const ASSETS = {
  styles: asset(
    "css",
    "text/css",
    BASE_STYLES + WEEK_STYLES + ITEM_STYLES + FORM_STYLES + LOG_STYLES + LIST_STYLES,
  ),
  icon: asset("svg", "image/svg+xml", ICON),
  week: asset("js", "text/javascript", WEEK_SCRIPT),
  miniApp: asset("js", "text/javascript", MINI_APP),
};
