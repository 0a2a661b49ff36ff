import { readdirSync, readFileSync } from "node:fs";
import { type ParseResult, parseSync } from "oxc-parser";
import { packagePath } from "../src/base/package-root.ts";

const FOLDERS = ["src", "plugins", "processors", "bot", "scenes", "web", "cli"];

export interface SourceFile {
  /** From the project's root, with forward slashes. */
  path: string;
  text: string;
  syntax: ParseResult;
}

export function sourceFiles(): SourceFile[] {
  return FOLDERS.flatMap((folder) =>
    readdirSync(packagePath(folder), { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".ts"))
      .sort()
      .map((name) => {
        const path = `${folder}/${name.replaceAll("\\", "/")}`;
        const text = readFileSync(packagePath(path), "utf8");

        return { path, text, syntax: parseSync(path, text) };
      }),
  );
}
