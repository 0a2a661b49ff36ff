import { and, desc, eq, gt, inArray, isNotNull, isNull, or, sql } from "drizzle-orm";
import { type Message, message } from "../../base/text/message.ts";
import { bold, lines } from "../../base/text/rich.ts";
import { word } from "../../base/text/t.ts";
import { oneLine, plural } from "../../base/text/words.ts";
import { outbox, runs, turns } from "../../db/tables.ts";
import { pauseLine } from "../../engine/cards/timing.ts";
import { ITEM_TABLES } from "../../engine/changes/change.ts";
import { recentUsage, usageToday } from "../../engine/metering.ts";
import { type Scope, timeContext } from "../../engine/scope.ts";
import type { Model } from "../../io/model/model.ts";
import { formatDuration, formatInstant } from "../../language/format.ts";
import { DAY, MINUTE } from "../../time/units.ts";
import { troubles, type Vitals } from "./health.ts";

const NO_MODEL = "none, and none is needed for reminders, forms or plain digests";

export function statusCard(
  scope: Scope,
  vitals: Vitals,
  facts: { queueWorks: boolean; model: Model | undefined },
): Message {
  const { queueWorks, model } = facts;
  const context = timeContext(scope);
  const found = [...troubles(scope.core, vitals), ...(queueWorks ? [] : ["the queue is not answering"])];

  const owed = scope.rows(outbox).first(inArray(outbox.status, ["owed", "sending"]), outbox.id);
  const waitsFor = owed?.heldFor ? `, held for ${owed.heldFor}` : "";
  const lastTurn = scope.rows(turns).first(undefined, desc(turns.id));
  const failures = recentFailures(scope);
  const workers = vitals.workers();

  return message(
    lines(
      bold(found.length === 0 ? "🟢 Running" : `🟠 Running, but ${found.map(word).join(" and ")}`),
      `Uptime: ${formatDuration(Math.max(1000, vitals.uptimeMs()))}`,
      `Queue: ${vitals.queueName}, ${queueWorks ? "working" : "not answering. Reminders still go out; schedules wait"}`,
      workers && `Workers: ${workers}`,
      `Model: ${model?.name ?? NO_MODEL}${model && lastTurn?.status === "failed" ? ", which failed on your last message" : ""}`,
      `Oldest owed message: ${owed ? `from ${formatInstant(owed.createdAt, context)}${waitsFor}` : "none"}`,
      pauseLine(scope),
      `Failures in the last 7 days: ${failures.length === 0 ? "none" : failures.length}`,
      ...failures.slice(0, 3).map(({ at, text }) => `• ${formatInstant(at, context)} ${oneLine(text, 140)}`),
    ),
  );
}

function recentFailures(scope: Scope): { at: number; text: string }[] {
  const since = scope.now - 7 * DAY;

  const failedRuns = scope
    .rows(runs)
    .all(and(inArray(runs.status, ["failed", "partial"]), gt(runs.createdAt, since)))
    .map((run) => {
      const name =
        run.subject === "schedule" || run.subject === "rule"
          ? scope.rows(ITEM_TABLES[run.subject]).get(run.subjectId)?.name
          : { feed: "A feed", upkeep: "Nightly upkeep", task: "A reminder" }[run.subject];

      return { at: run.scheduledAt, text: `${name}: ${run.errors.at(-1)}` };
    });

  const refused = scope
    .rows(outbox)
    .all(and(eq(outbox.status, "failed"), gt(outbox.createdAt, since)))
    .map((row) => ({ at: row.createdAt, text: `Telegram refused a message: ${row.reason}` }));

  const troubled = scope
    .rows(outbox)
    .all(
      and(
        eq(outbox.status, "sent"),
        gt(outbox.createdAt, since),
        or(
          gt(outbox.uncertainSends, 0),
          and(
            isNull(outbox.heldFor),
            isNotNull(outbox.reason),
            sql`${outbox.sentAt} - ${outbox.createdAt} >= ${MINUTE}`,
          ),
        ),
      ),
    )
    .map(({ createdAt, uncertainSends, reason }) => ({
      at: createdAt,
      text: `A message ${uncertainSends > 0 ? "may have come twice" : "was late"}: ${reason}`,
    }));

  const unanswered = scope
    .rows(turns)
    .all(and(eq(turns.status, "failed"), gt(turns.saidAt, since)))
    .map(({ saidAt }) => ({ at: saidAt, text: "The model failed on a message" }));

  return [...failedRuns, ...refused, ...troubled, ...unanswered].sort((one, other) => other.at - one.at);
}

export function usageCard(scope: Scope, model: Model | undefined): Message {
  const number = (value: number): string => value.toLocaleString("en");
  const today = usageToday(scope);
  const earlier = recentUsage(scope, {}).filter(({ id }) => id !== today?.id);

  return message(
    lines(
      model ? bold(`Model: ${model.name}`) : `Model: ${NO_MODEL}.`,
      `Today: ${number(today?.tokens ?? 0)} of ${number(scope.core.audio.dailyTokenCap)} tokens, ${plural(today?.calls ?? 0, "call")}`,
      ...earlier.map(
        ({ day, tokens, calls }) => `${day}: ${number(tokens)} tokens, ${plural(calls, "call")}`,
      ),
    ),
  );
}
