import { Hono } from "hono";
import { asRefusal, UserError } from "../../../src/base/errors.ts";
import { word } from "../../../src/base/text/t.ts";
import { undoBulk } from "../../../src/chat/bulk/undo.ts";
import { putRight } from "../../../src/chat/log.ts";
import { together } from "../../../src/engine/changes/together.ts";
import type { Scope } from "../../../src/engine/scope.ts";
import { setStock } from "../../../src/features/log/stock.ts";
import type { WithSession } from "../session.ts";
import { type Typed, typedIn } from "../typed.ts";
import { ID, idOf, type Visits } from "../visits.ts";
import { banner, receiptBanner } from "../week/receipt.ts";
import { dayIn, logPage, logsPage } from "./pages.ts";

const amountIn = (text = ""): number | undefined =>
  text.trim() ? Number(text.replace(/,(?=\d\d?$)/, ".")) : undefined;

/** Each gives the bulk that its receipt is drawn from. */
const ACTIONS: Record<string, (scope: Scope, id: number, typed: Typed) => number | null> = {
  done: (scope, _id, { run }) =>
    together(scope, () => putRight(scope, { id: Number(run), done: true })).bulkId,

  stock(scope, id, { left, added, perDose, stops }) {
    const input = stops
      ? { stops: true }
      : { left: amountIn(left), added: amountIn(added), perDose: amountIn(perDose) };

    return together(scope, () => setStock(scope, { id, ...input })).bulkId;
  },

  undo(scope, _id, { bulk }) {
    undoBulk(scope, { id: Number(bulk) });
    return Number(bulk);
  },
};

export function logRoutes({ press, show }: Visits): Hono<WithSession> {
  const app = new Hono<WithSession>()
    .get("/", (visit) =>
      show(visit, (scope) => logsPage(scope, Math.max(0, Math.trunc(Number(visit.req.query("page"))) || 0))),
    )
    .get(`/${ID}`, (visit) =>
      show(visit, (scope) => {
        const [id = 0, query] = [idOf(visit), visit.req.query()];
        const bulk = { bulkId: Math.trunc(Number(query.bulk)) || null, refused: [] };

        return logPage(
          scope,
          id,
          dayIn(query),
          receiptBanner(scope, bulk, `day=${dayIn(query)}`, 0, `/log/${id}/undo`),
        );
      }),
    );

  for (const [verb, action] of Object.entries(ACTIONS)) {
    app.post(`/${ID}/${verb}`, async (visit) => {
      const typed = await typedIn(visit);
      const [id = 0, day] = [idOf(visit), dayIn(visit.req.query())];

      const address = await press(
        visit,
        typed,
        (scope) => `/log/${id}?day=${day}&bulk=${action(scope, id, typed) ?? ""}#receipt`,
      ).catch(asRefusal);

      return address instanceof UserError
        ? show(visit, (scope) => logPage(scope, id, day, banner("bad", word(address.wording)), typed), 409)
        : visit.redirect(address ?? "/log", 303);
    });
  }

  return app;
}
