import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { InputFile, type Transformer } from "grammy";
import type { InlineKeyboardMarkup, MessageEntity } from "grammy/types";
import { AudioFile } from "../../bot/messenger.ts";
import { clockTime } from "../../src/features/podcasts/cards/episodes.ts";
import { SECOND } from "../../src/time/units.ts";
import type { Screen } from "./screen.ts";

export const TERMINAL_USER = { id: 1, is_bot: false, first_name: "You" };

const ME = { id: 2, is_bot: true, first_name: "Tickler", username: "tickler_bot" };
const CHAT = { id: TERMINAL_USER.id, type: "private", first_name: TERMINAL_USER.first_name };

interface Call {
  text?: string;
  entities?: MessageEntity[];
  message_id?: number;
  reply_markup?: InlineKeyboardMarkup;
  timeout?: number;
  document?: unknown;
  audio?: unknown;
  title?: string;
  duration?: number;
  caption?: string;
  caption_entities?: MessageEntity[];
}

export interface TerminalTelegram {
  /** Answers the bot's API calls in Telegram's place. */
  transformer: Transformer;
  /** A button's number presses that button. Any other line is sent as a message. */
  type(line: string): void;
  hasUnread(): boolean;
}

export function createTerminalTelegram(screen: Screen, downloads: string): TerminalTelegram {
  const arrivals = new EventEmitter();
  const unread: object[] = [];
  const texts = new Map<number, string>();

  // Ids must not repeat those of an earlier chat on the same database.
  let lastId = Date.now();
  const envelope = (id: number, from: object): object => ({
    message_id: id,
    date: Math.floor(Date.now() / 1000),
    chat: CHAT,
    from,
  });

  function show(id: number, text: string, { reply_markup: markup }: Call): object {
    texts.set(id, text);
    screen.print({ id, text, markup });

    return envelope(id, ME);
  }

  async function answer(method: string, call: Call, signal: AbortSignal | undefined): Promise<unknown> {
    switch (method) {
      case "getMe":
        return ME;

      case "getUpdates":
        if (unread.length === 0 && call.timeout) await once(arrivals, "update", { signal });
        return unread.splice(0);

      case "sendMessage":
      case "editMessageText":
      case "editMessageReplyMarkup": {
        const id = call.message_id ?? ++lastId;
        const text = call.text === undefined ? (texts.get(id) ?? "") : withLinks(call.text, call.entities);

        return show(id, text, call);
      }

      case "sendDocument":
        if (call.document instanceof InputFile) await save(call.document);
        return envelope(++lastId, ME);

      // The answer has no file id, so Play sends the file again and its path is printed each time.
      case "sendAudio": {
        const text = [
          `🎧 ${call.title} · ${clockTime((call.duration ?? 0) * SECOND)}`,
          withLinks(call.caption ?? "", call.caption_entities),
          call.audio instanceof AudioFile && resolve(call.audio.path),
        ]
          .filter(Boolean)
          .join("\n");

        return show(++lastId, text, call);
      }

      case "answerCallbackQuery":
        if (call.text) screen.notice(call.text);
        return true;

      default:
        return true;
    }
  }

  async function save(file: InputFile): Promise<void> {
    const path = join(downloads, basename(file.filename ?? "file"));

    await writeFile(path, await file.toRaw(), { mode: 0o600 });
    screen.notice(`saved as ${path}`);
  }

  function updateFor(line: string, id: number): object {
    const pressed = /^\d+$/.test(line) ? screen.buttonAt(Number(line)) : undefined;
    if (!pressed)
      return { message: { ...envelope(id, TERMINAL_USER), text: line.replace(/^"(\d+)"$/, "$1") } };

    const message = { ...envelope(pressed.message.id, ME), reply_markup: pressed.message.markup };
    return { callback_query: { id: randomUUID(), from: TERMINAL_USER, data: pressed.data, message } };
  }

  return {
    // The bot reads only the few fields that are filled in here.
    transformer: async (_telegram, method, payload, signal) => ({
      ok: true,
      result: (await answer(method, payload as Call, signal as AbortSignal | undefined)) as never,
    }),

    type(line) {
      const id = ++lastId;

      unread.push({ update_id: id, ...updateFor(line, id) });
      arrivals.emit("update");
    },

    hasUnread: () => unread.length > 0,
  };
}

/** A terminal cannot link words, so each link's address is printed after its words. */
function withLinks(text: string, entities: MessageEntity[] = []): string {
  return entities.reduceRight((result, entity) => {
    const end = entity.offset + entity.length;

    return entity.type === "text_link"
      ? `${result.slice(0, end)} <${entity.url}>${result.slice(end)}`
      : result;
  }, text);
}
