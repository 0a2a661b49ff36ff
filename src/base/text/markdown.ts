/** Models write Markdown however they are asked not to, and messages here are plain text. */
export function withoutMarkdown(text: string): string {
  return text
    .replace(/^#{1,6} +/gm, "")
    .replace(/^( {0,8})[*-] /gm, "$1• ")
    .replace(/\*\*([^*\n]{1,300})\*\*/g, "$1")
    .replace(/\[([^[\]\n]{1,200})\]\((https?:[^()\s]{1,2000})\)/g, "$1 ($2)");
}
