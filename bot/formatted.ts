import type { Message, RichBlock, RichBlockCaption, RichText } from "grammy/types";

type Formatted = Pick<Message, "text" | "entities" | "rich_message" | "checklist">;

/** Pasted formatted text and checklists come with no `text`. This fills it in, so they read like any message. */
export function fillInText(message: Formatted | undefined): void {
  if (!message || message.text !== undefined) return;

  const { checklist, rich_message: rich } = message;
  const links: string[] = [];

  if (checklist) {
    message.text = [checklist.title, ...checklist.tasks.map(({ text }) => `• ${text}`)].join("\n");
    message.entities = checklist.tasks.flatMap((task) => task.text_entities ?? []);
  } else if (rich) {
    message.text = linesOf(rich.blocks, links).join("\n");
    // The bot reads only an entity's address, so its position can be zero.
    message.entities = links.map((url) => ({ type: "text_link", url, offset: 0, length: 0 }));
  }
}

/** These blocks, and all that are inside them. */
export function allBlocks(blocks: RichBlock[]): RichBlock[] {
  return blocks.flatMap((block) => {
    const inner = block.type === "list" ? block.items : "blocks" in block ? [block] : [];

    return [block, ...inner.flatMap((holder) => allBlocks(holder.blocks))];
  });
}

/** Adds the addresses behind linked words to `links`. */
function linesOf(blocks: RichBlock[], links: string[]): string[] {
  const words = (text: RichText | undefined): string => wordsOf(text ?? "", links);
  const caption = (of: RichBlockCaption | undefined): string[] => [words(of?.text), words(of?.credit)];

  function linesOfBlock(block: RichBlock): string[] {
    switch (block.type) {
      case "list":
        return block.items.map((item) => `${item.label || "•"} ${linesOf(item.blocks, links).join("\n")}`);
      case "table":
        return [
          words(block.caption),
          ...block.cells.map((row) => row.map(({ text }) => words(text)).join(" | ")),
        ];
      case "details":
        return [words(block.summary), ...linesOf(block.blocks, links)];
      case "mathematical_expression":
        return [block.expression];
      default:
        return [
          ...("blocks" in block ? linesOf(block.blocks, links) : []),
          "text" in block ? words(block.text) : "",
          "credit" in block ? words(block.credit) : "",
          ...("caption" in block ? caption(block.caption) : []),
        ];
    }
  }

  return blocks.flatMap(linesOfBlock).filter(Boolean);
}

function wordsOf(text: RichText, links: string[]): string {
  if (typeof text === "string") return text;
  if (Array.isArray(text)) return text.map((part) => wordsOf(part, links)).join("");

  if (text.type === "custom_emoji") return text.alternative_text;
  if (text.type === "mathematical_expression") return text.expression;
  if (text.type === "button") return wordsOf(text.button.text, links);
  if (text.type === "url") links.push(text.url);

  return "text" in text ? wordsOf(text.text, links) : "";
}
