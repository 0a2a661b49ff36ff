import { folded } from "../../../base/text/words.ts";

/** "NETFLIX.COM", "Netflix, Inc." and "my Netflix subscription" are one merchant. */
export function merchantKeyOf(merchant: string): string {
  const key = folded(merchant)
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/^(?:(?:my|our|the) |www\.)/, "")
    .replace(/(?:\.com| inc| ltd| llc| gmbh| subscription| membership| again)+\.?$/, "")
    .replaceAll("+", "plus")
    .replaceAll("&", "and")
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "");

  return /[\p{L}\p{N}]/u.test(key) ? key : folded(merchant);
}
