import { z } from "zod";
import { UserError } from "../src/base/errors.ts";
import { type Button, type ButtonRow, type Message, message } from "../src/base/text/message.ts";
import { italic, type Part, type Rich } from "../src/base/text/rich.ts";
import { phrase, t } from "../src/base/text/t.ts";
import { defineAction, whole } from "../src/engine/cards/action.ts";
import type { Scope } from "../src/engine/scope.ts";

export const formPress = defineAction("form", whole, z.string());

/** What the pages of every form are drawn with. */
export interface Controls {
  press(text: string, value: string | number): Button;
  /** Says what to type. */
  typing(hint: string): Part;
  /** A page, with Back and Cancel below its own buttons. */
  card(body: Part, ...rows: ButtonRow[]): Message;
}

export function controlsFor(scope: Scope, drawnBy: number, canGoBack: boolean): Controls {
  const press: Controls["press"] = (text, value) => formPress.button(text, drawnBy, String(value));
  const lastRow = [canGoBack && press(t("‹ Back"), "back"), press(t("Cancel"), "cancel")];

  return {
    press,
    typing: (hint) => italic(scope.workspace.isGroup ? t("{hint} Reply to this message.", { hint }) : hint),
    card: (body, ...rows) => message(body, ...rows, lastRow),
  };
}

export const nowLine = (value: Part): Rich => t.rich("Now: {value}", { value });

/** The option whose button carried its position. */
export function picked<Option>(options: readonly Option[], value: string): Option {
  const option = options[Number(value)];
  if (option === undefined) throw new UserError(phrase("That button is out of date."));

  return option;
}
