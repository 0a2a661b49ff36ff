import type { Context } from "hono";

/** The fields of a form that was sent. */
export type Typed = Record<string, string>;

export async function typedIn(context: Context): Promise<Typed> {
  const fields = [...new URLSearchParams(await context.req.text())];

  return Object.fromEntries(fields.map(([name, text]) => [name, text.replaceAll("\r\n", "\n").trim()]));
}
