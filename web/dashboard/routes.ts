import { type Context, Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { orRefusal, UserError } from "../../src/base/errors.ts";
import { phrase, word } from "../../src/base/text/t.ts";
import { ITEM_TABLES } from "../../src/engine/changes/change.ts";
import { findItem } from "../../src/engine/changes/items.ts";
import { undoChange } from "../../src/engine/changes/undo.ts";
import { findJobType } from "../../src/engine/plugins/config.ts";
import { inWorkspace, type Scope } from "../../src/engine/scope.ts";
import { runRule, saveRule } from "../../src/features/rules/operations.ts";
import {
  deleteSchedule,
  enableSchedule,
  onlyOneOfItsKind,
  runSchedule,
} from "../../src/features/schedules/operations.ts";
import { findZones } from "../../src/language/index.ts";
import type { WebParts } from "../parts.ts";
import { formPage, typePage } from "./form/pages.ts";
import { saveForm } from "./form/save.ts";
import { type Problems, type Subject, storedValues } from "./form/values.ts";
import { framed, type Page } from "./layout.ts";
import { addressAfter, type Kind, noticeFor, type Outcome, refusal } from "./pages/notices.ts";
import { rulesPage, testNotice } from "./pages/rules.ts";
import { schedulesPage } from "./pages/schedules.ts";
import { weekPage } from "./pages/week.ts";
import { oncePerPress } from "./presses.ts";
import type { WithSession } from "./session.ts";
import { type Typed, typedIn } from "./typed.ts";

type Visit = Context<WithSession>;
type Reply = Response | Promise<Response>;

const ID = ":id{[1-9][0-9]{0,11}}";
const PAGES = { schedule: schedulesPage, rule: rulesPage };

const undo = (scope: Scope, _id: number, { change }: Typed): Outcome => ({
  ...undoChange(scope, { id: Number(change) }),
  changeId: Number(change),
});

const ACTIONS: Record<Kind, Record<string, (scope: Scope, id: number, typed: Typed) => Outcome>> = {
  schedule: {
    enable: (scope, id, { enabled }) => enableSchedule(scope, { id, enabled: enabled === "true" }),
    run: (scope, id, { force }) => ({ runId: runSchedule(scope, { id, force: force === "true" }).id }),
    delete: (scope, id) => deleteSchedule(scope, { id }),
    undo,
  },
  rule: {
    enable: (scope, id, { enabled }) => saveRule(scope, { id, enabled: enabled === "true" }),
    run: (scope, id) => ({ runId: runRule(scope, { id })[0]?.id }),
    undo,
  },
};

const idOf = (visit: Visit): number | undefined => Number(visit.req.param("id")) || undefined;

const exists = (scope: Scope, kind: Kind, id: number): boolean =>
  scope.rows(ITEM_TABLES[kind]).get(id)?.deletedAt === null;

function subjectOf(scope: Scope, visit: Visit): Subject {
  const id = idOf(visit);
  const type = visit.req.query("type");
  const wasDeleted = id !== undefined && type !== undefined && !exists(scope, "schedule", id);
  const stored = id === undefined || wasDeleted ? undefined : findItem(scope, "schedule", id);

  return { stored, wasDeleted, jobType: findJobType(scope.core, stored?.jobType ?? type ?? "") };
}

export function itemRoutes({ core }: WebParts): Hono<WithSession> {
  const app = new Hono<WithSession>();

  function act<Result>(visit: Visit, work: (scope: Scope) => Result): Result {
    const { workspaceId, userId } = visit.var.session;
    const origin = { userId, caller: "dashboard", via: phrase("the dashboard") } as const;
    const result = inWorkspace(core, workspaceId, work, origin);
    if (result === undefined) throw new UserError(phrase("That chat's data has been erased."));

    return result;
  }

  const once = oncePerPress<string | null>(core);

  /** `work` gives the address that shows what the press did, or null if it did nothing. */
  const press = (visit: Visit, typed: Typed, work: (scope: Scope) => string | null): string | null =>
    once(`${visit.var.session.id} ${visit.req.url}`, typed, () => act(visit, work));

  function show(visit: Visit, draw: (scope: Scope) => Page, status: ContentfulStatusCode = 200): Reply {
    const page = act(visit, (scope) => framed(scope, visit.var.session.name, draw(scope)));

    return visit.html(page, status);
  }

  app.get("/", (visit) => show(visit, (scope) => weekPage(scope, visit.req.query())));

  for (const kind of ["schedule", "rule"] as const) {
    app.on("GET", [`/${kind}s`, `/${kind}s/${ID}`], (visit) =>
      show(visit, (scope) => {
        const id = idOf(visit);
        const notice = noticeFor(scope, kind, { id }, visit.req.query());
        visit.header("Refresh", notice?.refresh);

        return PAGES[kind](scope, { id, notice });
      }),
    );

    for (const [verb, action] of Object.entries(ACTIONS[kind])) {
      app.post(`/${kind}s/${ID}/${verb}`, async (visit) => {
        const typed = await typedIn(visit);
        const itemId = idOf(visit) ?? 0;
        const id = visit.req.query("from") === "list" ? undefined : itemId;

        const outcome = orRefusal(() =>
          press(visit, typed, (scope) => addressAfter(scope, kind, id, action(scope, itemId, typed))),
        );
        if (!(outcome instanceof UserError)) return visit.redirect(outcome ?? "/", 303);

        const isGone = !act(visit, (scope) => exists(scope, kind, itemId));
        const view = { id: isGone ? undefined : id, notice: refusal(itemId, word(outcome.wording)) };

        return show(visit, (scope) => PAGES[kind](scope, view), isGone ? 404 : 409);
      });
    }
  }

  app.get(`/rules/${ID}/test`, (visit) =>
    show(visit, (scope) =>
      rulesPage(scope, { id: idOf(visit), notice: testNotice(scope, idOf(visit) ?? 0) }),
    ),
  );

  const forms = ["/schedules/new", `/schedules/${ID}/edit`];

  app.on("GET", forms, (visit) => {
    const type = visit.req.query("type");
    if (!idOf(visit) && !type) return show(visit, typePage);

    const existing = !idOf(visit) && act(visit, (scope) => onlyOneOfItsKind(scope, type) ?? null);
    if (existing) return visit.redirect(`/schedules/${existing.id}/edit`, 303);

    return show(visit, (scope) => {
      const subject = subjectOf(scope, visit);

      return formPage(scope, subject, storedValues(scope, subject), {});
    });
  });

  app.on("POST", forms, async (visit) => {
    const typed = await typedIn(visit);
    const zones = await findZones(typed.zone ?? "");
    const subject = act(visit, (scope) => subjectOf(scope, visit));
    let problems: Problems = {};

    const address = press(visit, typed, (scope) => {
      if (subject.wasDeleted) return null;

      const saved = saveForm(scope, subject, typed, zones);
      problems = saved.problems;

      return saved.change ? addressAfter(scope, "schedule", saved.change.item.id, saved.change) : null;
    });

    return address
      ? visit.redirect(address, 303)
      : show(visit, (scope) => formPage(scope, subject, typed, problems), 422);
  });

  return app;
}
