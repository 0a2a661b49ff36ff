import { Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { csrf } from "hono/csrf";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import { UserError, wordingOf } from "../../src/base/errors.ts";
import { LIMITS } from "../../src/base/limits.ts";
import { type Phrase, phrase } from "../../src/base/text/t.ts";
import type { WebParts } from "../parts.ts";
import { agreementRoutes } from "./agreements.ts";
import { ASSETS } from "./assets/index.ts";
import { calendarRoutes } from "./calendars.ts";
import { listRoutes } from "./list-routes.ts";
import { logRoutes } from "./log/routes.ts";
import { problemPage, unsavedForm } from "./pages/entry.ts";
import { itemRoutes } from "./routes.ts";
import { inVisitorsLanguage, isHttps, requireSession } from "./session.ts";
import { signInRoutes } from "./sign-in.ts";
import { visitsTo } from "./visits.ts";
import { weekRoutes } from "./week/routes.ts";

// The API and the podcast feeds share this server, so no middleware here may cover "*".
const OPEN = ["/sign-in", "/sign-out", "/app"];
const PRIVATE = [
  "/",
  "/week/*",
  "/items/*",
  "/agreements/*",
  "/calendars/*",
  "/log/*",
  "/lists/*",
  "/schedules/*",
  "/rules/*",
];

const REFUSALS: Record<number, Phrase> = {
  403: phrase("That request came from another site, so nothing was changed."),
  413: phrase("That is too much text, so nothing was changed. Go back and shorten it."),
};

export function dashboard(parts: WebParts): Hono {
  const app = new Hono();
  const visits = visitsTo(parts.core);
  const self = ["'self'"];

  const headers = secureHeaders({
    contentSecurityPolicy: {
      defaultSrc: ["'none'"],
      styleSrc: self,
      scriptSrc: self,
      connectSrc: self,
      imgSrc: self,
      formAction: self,
      baseUri: ["'none'"],
      frameAncestors: [isHttps(parts) ? "https://web.telegram.org" : "'none'"],
    },
    // A Referer never holds the link's token. With no-referrer, forms would lose their Origin too.
    referrerPolicy: "strict-origin",
    xFrameOptions: false,
    strictTransportSecurity: false,
  });

  const speak = inVisitorsLanguage(parts);
  const noStore: MiddlewareHandler = (context, next) => {
    context.header("Cache-Control", "no-store");
    return next();
  };
  const sameSite = csrf({
    origin: (origin, { req }) => [parts.settings.url, new URL(req.url).origin].includes(origin),
  });
  const sizeLimit = bodyLimit({ maxSize: LIMITS.requestBytes });

  for (const path of [...OPEN, ...PRIVATE]) app.use(path, headers, speak, noStore, sameSite, sizeLimit);
  for (const path of PRIVATE) app.use(path, requireSession(parts));

  for (const { path, type, text } of Object.values(ASSETS)) {
    app.get(path, headers, (context) =>
      context.body(text, 200, { "Content-Type": type, "Cache-Control": "max-age=31536000, immutable" }),
    );
  }

  return app
    .route("/", signInRoutes(parts))
    .route("/", weekRoutes(visits))
    .route("/log", logRoutes(visits))
    .route("/", itemRoutes(visits))
    .route("/", agreementRoutes(visits))
    .route("/", calendarRoutes(visits))
    .route("/", listRoutes(visits))
    .all("*", headers, speak, (context) =>
      context.html(problemPage(phrase("There is no page at this address.")), 404),
    )
    .onError(async (error, context) => {
      const status = error instanceof HTTPException ? error.status : error instanceof UserError ? 404 : 500;
      const refusal = REFUSALS[status];
      if (refusal) return context.html(problemPage(refusal), status);
      if (status === 500) parts.core.log.error({ err: error }, "A dashboard request failed");

      const problem =
        status === 500
          ? phrase("Something went wrong on my side, and nothing was changed.")
          : wordingOf(error);
      return context.html(problemPage(problem, await unsavedForm(context)), status);
    });
}
