import { and, desc, eq, gt, inArray, isNotNull, isNull, or, sql } from "drizzle-orm";
import { type Message, message } from "../../base/text/message.ts";
import { bold, lines } from "../../base/text/rich.ts";
import { listOf, t, word } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { outbox, runs, turns } from "../../db/tables.ts";
import { pauseLine } from "../../engine/cards/timing.ts";
import { ITEM_TABLES } from "../../engine/changes/change.ts";
import { recentUsage, usageToday } from "../../engine/metering.ts";
import { HELD } from "../../engine/runs/explain.ts";
import { type Scope, timeContext } from "../../engine/scope.ts";
import type { Model } from "../../io/model/model.ts";
import { formatDuration, formatInstant } from "../../language/format.ts";
import { DAY, MINUTE } from "../../time/units.ts";
import { troubles, type Vitals } from "./health.ts";

export function statusCard(
  scope: Scope,
  vitals: Vitals,
  facts: { queueWorks: boolean; model: Model | undefined },
): Message {
  const { queueWorks, model } = facts;
  const context = timeContext(scope);
  const found = [...troubles(scope.core, vitals), ...(queueWorks ? [] : [t("the queue is not answering")])];

  const queue = vitals.queueName === "embedded" ? t("embedded") : vitals.queueName;
  const lastTurn = scope.rows(turns).first(undefined, desc(turns.id));
  const failures = recentFailures(scope);
  const workers = vitals.workers();

  return message(
    lines(
      bold(
        found.length === 0
          ? t("🟢 Running")
          : t("🟠 Running, but {troubles}", { troubles: listOf(found.map(word)) }),
      ),
      t("Uptime: {duration}", { duration: formatDuration(Math.max(1000, vitals.uptimeMs())) }),
      queueWorks
        ? t("Queue: {queue}, working", { queue })
        : t("Queue: {queue}, not answering. Reminders still go out; schedules wait", { queue }),
      workers && t("Workers: {workers}", { workers }),
      model && lastTurn?.status === "failed"
        ? t("Model: {name}, which failed on your last message", { name: model.name })
        : modelLine(model),
      owedLine(scope),
      pauseLine(scope),
      t("Failures in the last 7 days: {count, plural, =0 {none} other {#}}", { count: failures.length }),
      ...failures.slice(0, 3).map(({ at, text }) => `• ${formatInstant(at, context)} ${oneLine(text, 140)}`),
    ),
  );
}

function modelLine(model: Model | undefined): string {
  return model
    ? t("Model: {name}", { name: model.name })
    : t("Model: none, and none is needed for reminders, forms or plain digests");
}

function owedLine(scope: Scope): string {
  const owed = scope.rows(outbox).first(inArray(outbox.status, ["owed", "sending"]), outbox.id);
  if (!owed) return t("Oldest owed message: none");

  const time = formatInstant(owed.createdAt, timeContext(scope));

  return owed.heldFor
    ? t("Oldest owed message: from {time}, {held}", { time, held: HELD[owed.heldFor] })
    : t("Oldest owed message: from {time}", { time });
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
          : {
              feed: t("A feed"),
              upkeep: t("Nightly upkeep"),
              task: t("A reminder"),
              calendar: t("A calendar"),
              event: t("An event"),
            }[run.subject];

      return { at: run.scheduledAt, text: `${name}: ${word(run.errors.at(-1) ?? "")}` };
    });

  const refused = scope
    .rows(outbox)
    .all(and(eq(outbox.status, "failed"), gt(outbox.createdAt, since)))
    .map((row) => ({
      at: row.createdAt,
      text: t("Telegram refused a message: {reason}", { reason: row.reason ?? "" }),
    }));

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
      text:
        uncertainSends > 0
          ? t("A message may have come twice: {reason}", { reason: reason ?? "" })
          : t("A message was late: {reason}", { reason: reason ?? "" }),
    }));

  const unanswered = scope
    .rows(turns)
    .all(and(eq(turns.status, "failed"), gt(turns.saidAt, since)))
    .map(({ saidAt }) => ({ at: saidAt, text: t("The model failed on a message") }));

  return [...failedRuns, ...refused, ...troubled, ...unanswered].sort((one, other) => other.at - one.at);
}

export function usageCard(scope: Scope, model: Model | undefined): Message {
  const today = usageToday(scope);
  const earlier = recentUsage(scope, {}).filter(({ id }) => id !== today?.id);

  return message(
    lines(
      model
        ? bold(modelLine(model))
        : t("Model: none, and none is needed for reminders, forms or plain digests."),
      t("Today: {tokens, number} of {cap, number} tokens, {calls, plural, one {# call} other {# calls}}", {
        tokens: today?.tokens ?? 0,
        cap: scope.core.audio.dailyTokenCap,
        calls: today?.calls ?? 0,
      }),
      ...earlier.map(({ day, tokens, calls }) =>
        t("{day}: {tokens, number} tokens, {calls, plural, one {# call} other {# calls}}", {
          day,
          tokens,
          calls,
        }),
      ),
    ),
  );
}
