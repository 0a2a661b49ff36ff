import { expect, test } from "vitest";
import { languageOf } from "../../../src/base/text/language-of.ts";

test.each([
  ["de", "Die Bienen tanzen, um einander den Weg zu zeigen."],
  ["es", "Las abejas bailan para indicar el camino a las flores."],
  ["ru", "Пчёлы танцуют, чтобы показать дорогу к цветам."],
  ["zh", "蜜蜂用舞蹈告诉同伴花在哪里。"],
  [
    "fr",
    "Les abeilles dansent pour indiquer le chemin des fleurs. La direction de la danse donne celle du champ par rapport au soleil, et sa durée donne la distance. Les autres ouvrières suivent la danseuse dans le noir, puis partent à leur tour.",
  ],
  ["en", "Pasta carbonara: spaghetti, guanciale, pecorino romano, eggs and black pepper. Serve al dente."],
  ["en", "Dentist at nine"],
  ["en", "1984"],
])("%s: %s", (language, text) => {
  expect(languageOf(text)).toBe(language);
});
