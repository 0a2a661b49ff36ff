// A page could have the model write the chat's data into a link, which one tap would send. Telegram makes links
// of plain text too: of any name with a dot, of @names and of /commands.
import { linkIn, t } from "../../src/plugin-api.ts";

const WITH_SCHEME = /[a-z][a-z\d+.-]{0,20}:\/\/[^\s<>]*/gi;
const UNSEEN = /[^\P{Cf}\u200d]|[^\P{Cc}\n]/gu;

const DOT_OF_NAME = /(?<=\S)\.(?=[\p{L}\p{M}\u200d]{2})|(?<=\d\.\d{1,3}\.\d{1,3})\.(?=\d)/gu;
const HANDLE = /(?<![\p{L}\p{N}])@(?=\w{3})/gu;
const COMMAND = /(?<![\p{L}\p{N}])\/(?=[a-z_])/giu;

/** Only the `known` addresses can be tapped. Others are taken out, and signs that look the same replace those that link. */
export function withoutOwnLinks(written: string, known: string[]): string {
  const text = written.replaceAll("\t", " ").replace(UNSEEN, "");
  const between = text.split(WITH_SCHEME).map(inert);

  const links = (text.match(WITH_SCHEME) ?? []).map((found) => {
    const closing = /[).,;:!?'"”’]{0,8}$/.exec(found)?.[0] ?? "";
    const address = [found, linkIn(found), found.slice(0, found.length - closing.length)].find(
      (each) => each !== null && known.includes(each),
    );

    return address ? found : `${t("[link removed]")}${closing}`;
  });

  return between.map((plain, at) => spaced(plain, links[at] !== undefined) + (links[at] ?? "")).join("");
}

function inert(text: string): string {
  return text.replace(DOT_OF_NAME, "\u2024").replace(HANDLE, "\uff20").replace(COMMAND, "\u2215");
}

/** Nothing may touch an address, or Telegram could read the two as one. */
function spaced(plain: string, isBeforeLink: boolean): string {
  return plain.replace(/^[<>]/, " $&") + (isBeforeLink && /[^\s(]$/.test(plain) ? " " : "");
}
