import { type CallExpression, type Node, Visitor } from "oxc-parser";
import { type SourceFile, sourceFiles } from "../source-files.ts";

export interface Use {
  message: string;
  /** As `path:line`. */
  place: string;
  /** The names of the values passed, or null where the source does not spell them out. */
  values: string[] | null;
  /** Whether it is worded while its module loads, before any chat's language is known. */
  isAtLoad: boolean;
}

const WORDS_NOW = ["t", "t.rich", "t.parts"];
const WORDS_LATER = ["phrase", "translatable"];

/** Every message that the source marks for translation. */
export function extractMessages(): Use[] {
  return sourceFiles()
    .filter(({ text }) => /\/(t|plugin-api)\.ts"/.test(text))
    .flatMap(usesIn);
}

function usesIn({ path, text, syntax }: SourceFile): Use[] {
  const uses: Use[] = [];
  let depth = 0;
  const enter = (): void => void depth++;
  const leave = (): void => void depth--;

  function onCall({ callee, arguments: [first, second], start }: CallExpression): void {
    const name = text.slice(callee.start, callee.end);
    if (![...WORDS_NOW, ...WORDS_LATER].includes(name) || !first) return;

    for (const message of literalsIn(first)) {
      uses.push({
        message,
        place: `${path}:${text.slice(0, start).split("\n").length}`,
        values: second ? keysOf(second) : [],
        isAtLoad: depth === 0 && WORDS_NOW.includes(name),
      });
    }
  }

  new Visitor({
    CallExpression: onCall,
    FunctionDeclaration: enter,
    FunctionExpression: enter,
    ArrowFunctionExpression: enter,
    "FunctionDeclaration:exit": leave,
    "FunctionExpression:exit": leave,
    "ArrowFunctionExpression:exit": leave,
  }).visit(syntax.program);

  return uses;
}

function literalsIn(node: Node): string[] {
  if (node.type === "Literal") return [String(node.value)];
  if (node.type === "ConditionalExpression") return [node.consequent, node.alternate].flatMap(literalsIn);
  if (node.type === "TemplateLiteral" && node.expressions.length === 0)
    return [node.quasis[0]?.value.cooked ?? ""];

  // No translator could be given it. The empty message fails the check of all messages.
  return [""];
}

function keysOf(node: Node): string[] | null {
  if (node.type !== "ObjectExpression") return null;

  const keys = node.properties.flatMap((each) =>
    each.type === "Property" && each.key.type === "Identifier" ? each.key.name : [],
  );
  return keys.length === node.properties.length ? keys : null;
}
