import { francAll } from "franc-min";

// Those that both franc and espeak-ng know, as ISO 639-3 codes.
const KNOWN =
  "eng spa por fra deu ita nld swe pol ces hun ron hrv srp tur ind vie swh rus ukr bel bul kaz ell arb pes urd hin mar npi ben pan guj tam tel kan mal sin mya tha amh cmn jpn kor";

const SAMPLE = 2000;

/** A code such as de. English, unless the text is clearly in another language. */
export function languageOf(text: string): string {
  const scores = francAll(text.slice(0, SAMPLE), { only: KNOWN.split(" ") });
  const [best = "und"] = scores[0] ?? [];
  const english = scores.find(([code]) => code === "eng")?.[1] ?? 0;

  // The best scores 1. The fewer the words, the more easily English looks like something else.
  const margin = text.length < 40 ? 1 : text.length < 200 ? 0.3 : 0.03;
  const isClear = best !== "und" && english <= 1 - margin;

  return isClear ? new Intl.Locale(best).language : "en";
}
