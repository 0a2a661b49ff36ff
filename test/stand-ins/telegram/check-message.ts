import { checkKeyboard } from "./check-keyboard.ts";

const ENTITY_TYPES = new Set(
  `mention hashtag cashtag bot_command url email phone_number bold italic underline strikethrough spoiler
  blockquote expandable_blockquote code pre text_link text_mention custom_emoji date_time`.split(/\s+/),
);
const MEDIA_FIELDS = ["document", "photo", "video", "audio", "voice", "animation", "sticker", "video_note"];

/** Why Telegram would refuse this text or media payload, or null. A missing chat_id counts as private. */
export function checkMessage(payload, { isPrivate = !(Number(payload.chat_id) < 0) } = {}) {
  const hasMedia = MEDIA_FIELDS.some((field) => field in payload);
  const reason =
    checkParseMode(payload) ??
    (hasMedia ? checkCaption(payload) : checkText(payload)) ??
    checkKeyboard(payload.reply_markup, isPrivate);

  return reason ? `Bad Request: ${reason}` : null;
}

function checkParseMode({ parse_mode }) {
  return parse_mode == null ? null : "the stand-in refuses parse_mode: send text plus entities";
}

function checkText({ text, entities }) {
  if (typeof text !== "string" || text.trim() === "") return "message text is empty";
  if (!text.isWellFormed()) return "text must be encoded in UTF-8";
  if (Buffer.byteLength(text) > 32_768) return "text is too long";
  if ([...text].length > 4096) return "message is too long";

  return checkEntities(text, entities ?? []);
}

function checkCaption(payload) {
  const caption = String(payload.caption ?? "");
  if (!caption.isWellFormed()) return "text must be encoded in UTF-8";
  if ([...caption].length > 1024) return "message caption is too long";

  return checkEntities(caption, payload.caption_entities ?? []);
}

function checkEntities(text, entities) {
  if (!Array.isArray(entities)) return "can't parse entities: expected an array";
  // Telegram drops the excess silently; refusing makes the loss visible.
  if (entities.length > 100) return "ENTITIES_TOO_LONG";

  const reason = entities.map((entity) => checkEntity(text, entity ?? {})).find(Boolean);
  return reason ? `can't parse entities: ${reason}` : null;
}

function checkEntity(text, { type, offset, length, ...details }) {
  const end = offset + length;

  if (!ENTITY_TYPES.has(type)) return `Unsupported entity type "${type}"`;
  if (!Number.isInteger(offset) || offset < 0) return `Entity has incorrect offset ${offset}`;
  if (!Number.isInteger(length) || length < 1) return `Entity has incorrect length ${length}`;
  if (end > text.length) return `Entity ends after the end of the text at UTF-16 offset ${end}`;
  if (splitsPair(text, offset)) return `Entity begins in a middle of a UTF-16 symbol at offset ${offset}`;
  if (splitsPair(text, end)) return `Entity ends in a middle of a UTF-16 symbol at offset ${end}`;
  if (type === "text_link" && !URL.canParse(details.url)) return `Entity URL '${details.url}' is invalid`;
  if (type === "text_mention" && !details.user?.id) return 'Can\'t find field "user"';
  if (type === "date_time") return checkDateTime(details);

  return null;
}

function checkDateTime({ unix_time, date_time_format = "" }) {
  if (!Number.isInteger(unix_time)) return 'Can\'t find field "unix_time"';

  return /^(r|w?[dD]?[tT]?)$/.test(date_time_format) ? null : "Invalid date-time format specified";
}

function splitsPair(text, index) {
  return text.codePointAt(index - 1) > 0xffff;
}
