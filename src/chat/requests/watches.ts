import { and, eq, isNull } from "drizzle-orm";
import { type Message, message } from "../../base/text/message.ts";
import { bold, dotted, lines, paragraphs, rich } from "../../base/text/rich.ts";
import { t } from "../../base/text/t.ts";
import { type Schedule, schedules } from "../../db/tables.ts";
import { listButtons, listingOf } from "../../engine/cards/paging.ts";
import { receipt } from "../../engine/changes/hooks.ts";
import type { Scope } from "../../engine/scope.ts";
import { openSchedule, watchesPage } from "../../features/schedules/actions.ts";
import { remarkLine } from "../../features/schedules/first-look.ts";
import { saveSchedule } from "../../features/schedules/operations.ts";
import { siteOf, typedAddress } from "../../io/net/links.ts";
import type { IntentOf } from "../../language/intent.ts";
import { WATCH } from "../../language/watch.ts";
import { settleTime } from "../questions/time.ts";

export function watchesOf(scope: Scope): Schedule[] {
  return scope.rows(schedules).all(and(eq(schedules.jobType, WATCH), isNull(schedules.deletedAt)));
}

export function setWatch(scope: Scope, { id, config, reset, reading }: IntentOf<"watch">): Message {
  const settings = { ...config, ...(config.url && { url: typedAddress(config.url) }) };
  const input = { id, jobType: WATCH, config: settings, reset };

  return reading
    ? settleTime(scope, { for: "schedule", input }, reading)
    : receipt(scope, saveSchedule(scope, input));
}

export function watchList(scope: Scope, page: number): Message {
  const all = watchesOf(scope);
  if (all.length === 0)
    return message(
      t("No page is watched. Send a link with “tell me when this changes” or “…drops below 50”."),
    );

  const listing = listingOf(all, page);
  const entries = listing.shown.map((watch, index) =>
    lines(
      dotted(
        rich(`${listing.offset + index + 1}. `, bold(watch.name)),
        siteOf(String(watch.config.url ?? "")),
        !watch.enabled && t("off"),
      ),
      remarkLine(scope, watch),
    ),
  );

  return message(
    paragraphs(t("👀 {count, plural, one {# watch} other {# watches}}", { count: all.length }), ...entries),
    ...listButtons(listing, openSchedule.button, watchesPage.button),
  );
}
