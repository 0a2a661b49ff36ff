import { expect, test } from "vitest";
import { startWebWorld } from "../support/api.ts";
import { linkOf, visitor } from "../support/dashboard.ts";
import { GERMAN, speak } from "../support/german.ts";

const languageOf = ({ document }) => document.documentElement.getAttribute("lang");

test("the dashboard speaks the chat's language from the link on, and English to a stranger", async () => {
  const world = await startWebWorld({ languages: [GERMAN] });
  await world.ana.say("digest every weekday at 8am");
  speak(world, "de");

  const browser = visitor(world);
  await browser.get(`/sign-in${new URL(await linkOf(world.ana)).search}`);
  expect(languageOf(await browser.press("Anmelden"))).toBe("de");

  await browser.get("/schedules/1/edit");
  await browser.press("Save", { name: "<i>{news}</i>" });
  expect((await browser.get("/schedules/1/edit")).all("h1")).toEqual(["<<i>{news}</i>> bearbeiten"]);
  expect((await browser.press("Save", { when: "" })).text).toContain("Wann soll es laufen?");

  const refused = [
    [await browser.get("/nowhere"), "Diese Seite gibt es nicht."],
    [await browser.get("/schedules/99"), "Das ging nicht"],
    [await browser.post("/schedules/1/delete", {}, {}), "Das kam von einer fremden Seite."],
  ];
  for (const [page, text] of refused) {
    expect(languageOf(page)).toBe("de");
    expect(page.text).toContain(text);
  }

  expect(languageOf(await visitor(world).get("/"))).toBe("en-GB");
});
