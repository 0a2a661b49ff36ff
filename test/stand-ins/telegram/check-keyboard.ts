const ACTIONS = `callback_data url web_app login_url copy_text disabled pay callback_game switch_inline_query
  switch_inline_query_current_chat switch_inline_query_chosen_chat`.split(/\s+/);
const STYLES = [undefined, "primary", "success", "danger"];

/** Why Telegram would refuse this reply_markup, or null. */
export function checkKeyboard(markup, isPrivate) {
  if (markup == null) return null;
  if (typeof markup !== "object") return "can't parse reply keyboard markup JSON object";

  const rows = markup.inline_keyboard ?? markup.keyboard ?? [];
  if (!Array.isArray(rows) || !rows.every(Array.isArray)) return "keyboard must be an Array of Arrays";

  const buttons = rows.flat().map((button) => (typeof button === "string" ? { text: button } : button));
  const checkKind = markup.inline_keyboard ? checkInlineButton : checkReplyButton;
  const reason = buttons.map((button) => checkLook(button) ?? checkKind(button, isPrivate)).find(Boolean);
  if (reason) return reason;

  return markup.inline_keyboard && isTooBig(rows, buttons) ? "reply markup is too long" : null;
}

function isTooBig(rows, buttons) {
  const content = buttons.map((button) => button.text + (button.callback_data ?? button.url ?? "")).join("");

  return buttons.length > 100 || rows.some((row) => row.length > 8) || Buffer.byteLength(content) > 10_000;
}

function checkLook(button) {
  if (typeof button?.text !== "string" || button.text.trim() === "") return "button text is empty";
  if (!button.text.isWellFormed()) return "button text must be encoded in UTF-8";

  return STYLES.includes(button.style) ? null : "invalid button style specified";
}

function checkInlineButton(button, isPrivate) {
  const { callback_data, url, web_app } = button;

  if (!ACTIONS.some((action) => action in button)) return "text buttons are unallowed in the inline keyboard";
  if (callback_data != null && !isCallbackData(callback_data)) return "BUTTON_DATA_INVALID";
  if (url != null && !(/^(https?|tg):/i.test(url) && URL.canParse(url))) return "BUTTON_URL_INVALID";
  if (web_app && !isPrivate) return "BUTTON_TYPE_INVALID";
  if (web_app && !/^https:/.test(web_app.url)) return "Web App URL is invalid: Only HTTPS links are allowed";

  return null;
}

function isCallbackData(data) {
  return typeof data === "string" && data !== "" && data.isWellFormed() && Buffer.byteLength(data) <= 64;
}

function checkReplyButton(button, isPrivate) {
  if (button.request_location && !isPrivate) return "location can be requested in private chats only";
  if (button.request_contact && !isPrivate) return "phone number can be requested in private chats only";

  return null;
}
