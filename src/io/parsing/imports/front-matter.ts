import { isMap, isScalar, isSeq, parseDocument } from "yaml";
import { phrase } from "../../../base/text/t.ts";
import { lineAt, refusalAt } from "./lines.ts";

const OPENING = /^\s*---[ \t]*\n/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*$/m;
const FIRST_FIELD = /^["']?[\p{L}_][\p{L}\p{N}_ -]*["']?:(?:\s|$)/u;
const LONGEST = 100_000;

export interface Page {
  /** By lower-case name. Blank fields are absent. */
  fields: Map<string, string[]>;
  body: string;
}

export function splitFrontMatter(text: string): Page {
  const plain = { fields: new Map<string, string[]>(), body: text };

  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return plain;

  const closing = CLOSING.exec(text.slice(start, start + LONGEST));
  if (!closing) return plain;

  // Prose between two horizontal rules looks much the same.
  const source = text.slice(start, start + closing.index);
  const firstLine = source.split("\n").find((line) => /^\s*[^\s#]/.test(line)) ?? source;
  if (firstLine.trim() !== "" && !FIRST_FIELD.test(firstLine.trim())) return plain;

  return {
    fields: fieldsOf(source, lineAt(text, start) - 1),
    body: text.slice(start + closing.index + closing[0].length),
  };
}

function fieldsOf(source: string, linesAbove: number): Map<string, string[]> {
  // Failsafe keeps every value as typed: the tag 007, and a date with no zone.
  const { contents, errors } = parseDocument(source, { schema: "failsafe" });

  if (errors[0]) {
    throw refusalAt(
      linesAbove + lineAt(source, errors[0].pos[0]),
      phrase(
        "The front matter is not valid YAML. Name each field once, and put quotation marks around a value that holds a colon or brackets.",
      ),
    );
  }

  const fields = new Map<string, string[]>();

  for (const { key, value } of isMap(contents) ? contents.items : []) {
    const values = (isSeq(value) ? value.items : [value]).flatMap(textOf);
    if (values.length > 0) fields.set(String(key).toLowerCase(), values);
  }

  return fields;
}

function textOf(node: unknown): string[] {
  if (!isScalar(node)) return [];

  const text = String(node.value ?? "").trim();
  return text === "" || (node.type === "PLAIN" && /^(?:null|~)$/i.test(text)) ? [] : [text];
}
