/** Offsets count UTF-16 units, as Telegram's do. */
export type Entity = { offset: number; length: number } & (
  | { type: Style }
  | { type: "text_link"; url: string }
  | { type: "text_mention"; user: { id: number; is_bot: false; first_name: string } }
  | { type: "date_time"; unix_time: number; date_time_format: "wdt" }
);

type Style = "bold" | "italic" | "code" | "strikethrough" | "blockquote";

/** Text with its formatting beside it, so nothing that a user types is ever parsed as markup. */
export interface Rich {
  text: string;
  entities: Entity[];
}

/** Absent parts are left out, which lets a card say `condition && line`. */
export type Part = Rich | string | false | null | undefined;

export function join(separator: string, parts: Part[]): Rich {
  const present = parts.filter((part) => part !== false && part !== null && part !== undefined);
  const joined: Rich = { text: "", entities: [] };

  for (const [index, part] of present.entries()) {
    const { text, entities } = typeof part === "string" ? { text: part, entities: [] } : part;

    joined.text += index > 0 ? separator : "";
    for (const entity of entities) {
      joined.entities.push({ ...entity, offset: entity.offset + joined.text.length });
    }
    joined.text += text;
  }

  return joined;
}

export const rich = (...parts: Part[]): Rich => join("", parts);
export const dotted = (...parts: Part[]): Rich => join(" · ", parts);
export const lines = (...parts: Part[]): Rich => join("\n", parts);
export const paragraphs = (...parts: Part[]): Rich => join("\n\n", parts);

function styled(type: Style): (text: string) => Rich {
  return (text) => ({ text, entities: text ? [{ type, offset: 0, length: text.length }] : [] });
}

export const bold = styled("bold");
export const italic = styled("italic");
export const code = styled("code");
export const struck = styled("strikethrough");
export const quote = styled("blockquote");

/** Each reader sees the instant in their own zone. Older apps show `text`. */
export function dated(text: string, at: number): Rich {
  const when = { unix_time: Math.floor(at / 1000), date_time_format: "wdt" } as const;

  return { text, entities: [{ type: "date_time", offset: 0, length: text.length, ...when }] };
}

/** Notifies that member of a group, who need have no user name. */
export function mention(text: string, userId: number): Rich {
  const user = { id: userId, is_bot: false, first_name: text } as const;

  return { text, entities: [{ type: "text_mention", offset: 0, length: text.length, user }] };
}

// Telegram refuses a message whose links are too long together.
const LONGEST_LINK = 400;

export const withoutPassword = (url: string): string => url.replace(/^(\w+:\/\/)[^/]*@/, "$1");

export function linked(text: string, url: string | null): Rich {
  // An address with a password in it is not for the chat.
  const isShown = text !== "" && url !== null && url.length <= LONGEST_LINK && withoutPassword(url) === url;

  return { text, entities: isShown ? [{ type: "text_link", offset: 0, length: text.length, url }] : [] };
}
