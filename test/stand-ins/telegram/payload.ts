import { isMultipart, parseMultipart } from "../multipart.ts";

// Forms carry only strings. Decoding by name keeps a caption such as "42" a string.
const JSON_FIELDS =
  /^(chat_id|message_id|message_thread_id|offset|limit|timeout|duration|reply_.*|.*entities|allowed_updates|commands|scope|link_preview_options|disable_.*|drop_pending_updates)$/;

/** The payload is null when the body cannot be parsed. */
export function readPayload(request, url, body) {
  if (isMultipart(request)) {
    const { fields, files } = parseMultipart(request, body);
    return { payload: decodeFields(fields), uploads: files };
  }

  if (body.length === 0) return { payload: decodeFields(Object.fromEntries(url.searchParams)), uploads: {} };

  return { payload: parseOr(body.toString(), null), uploads: {} };
}

function decodeFields(fields) {
  const decode = ([name, value]) => [name, JSON_FIELDS.test(name) ? parseOr(value, value) : value];
  return Object.fromEntries(Object.entries(fields).map(decode));
}

function parseOr(json, otherwise) {
  try {
    return JSON.parse(json);
  } catch {
    return otherwise;
  }
}
