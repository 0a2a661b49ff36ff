import { Hono } from "hono";
import { asRefusal, UserError } from "../../src/base/errors.ts";
import { word } from "../../src/base/text/t.ts";
import type { AnyChange } from "../../src/engine/changes/change.ts";
import { undoChange } from "../../src/engine/changes/undo.ts";
import { parseInput } from "../../src/engine/operation.ts";
import type { Scope } from "../../src/engine/scope.ts";
import { deleteList, saveList } from "../../src/features/lists/operations.ts";
import { itemsIn } from "../../src/language/index.ts";
import type { Page } from "./layout.ts";
import { type ListView, listPage, listsPage } from "./pages/lists.ts";
import type { WithSession } from "./session.ts";
import { type Typed, typedIn } from "./typed.ts";
import { exists, ID, idOf, type Visits } from "./visits.ts";

type Press = (scope: Scope, id: number | undefined, typed: Typed) => AnyChange;

const save: Press = (scope, id, { name, add, tick, untick, remove, all, clear }) => {
  const one = (entryId: string | undefined): number[] => (entryId ? [Number(entryId)] : []);
  const pointed = { tick: one(tick), untick: one(untick), remove: one(remove) };

  return saveList(
    scope,
    parseInput(saveList.input, { id, name, add: itemsIn(add ?? ""), ...pointed, all, clear: Boolean(clear) }),
  );
};

const PRESSES: Record<string, Press> = {
  "/lists": save,
  [`/lists/${ID}`]: save,
  [`/lists/${ID}/delete`]: (scope, id = 0) => deleteList(scope, { id }),
  [`/lists/${ID}/undo`]: (scope, _id, { change }) => ({
    ...undoChange(scope, { id: Number(change) }),
    changeId: Number(change),
  }),
};

const page = (scope: Scope, id: number | undefined, view: ListView): Page =>
  id === undefined ? listsPage(scope, view) : listPage(scope, id, view);

export function listRoutes({ press, show }: Visits): Hono<WithSession> {
  const app = new Hono<WithSession>();

  app.on("GET", ["/lists", `/lists/${ID}`], (visit) =>
    show(visit, (scope) =>
      page(scope, idOf(visit), { changeId: Math.trunc(Number(visit.req.query("change"))) || 0 }),
    ),
  );

  for (const [path, act] of Object.entries(PRESSES)) {
    app.post(path, async (visit) => {
      const typed = await typedIn(visit);
      const id = idOf(visit);

      const address = await press(visit, typed, (scope) => {
        const { kind, item, changeId } = act(scope, id, typed);
        const isThere = kind === "list" && item.deletedAt === null;

        return `/lists${isThere ? `/${item.id}` : ""}?change=${changeId ?? 0}`;
      }).catch(asRefusal);
      if (!(address instanceof UserError)) return visit.redirect(address ?? "/lists", 303);

      return show(
        visit,
        (scope) =>
          page(scope, id && exists(scope, "list", id) ? id : undefined, {
            problem: word(address.wording),
            typed,
          }),
        address.kind === "missing" ? 404 : 409,
      );
    });
  }

  return app;
}
