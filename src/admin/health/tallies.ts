import type { OutboxRow, Run } from "../../db/tables.ts";
import type { Core } from "../../engine/core.ts";

export const OUTCOMES = ["success", "partial", "failed", "skipped"] as const;

export interface Tallies {
  runEnded(subject: Run["subject"], outcome: Run["status"]): void;
  /** A message that was held on purpose was due when its hold ended. */
  delivered(kind: OutboxRow["kind"], msAfterDue: number): void;
  updateHandled(): void;
}

const ENDED = `(${OUTCOMES.map((outcome) => `'${outcome}'`).join()})`;

const TRIGGERS = `
  create temp trigger tally_run_added after insert on runs when new.status in ${ENDED}
  begin select runEnded(new.subject, new.status); end;

  create temp trigger tally_run_ended after update of status on runs
  when new.status in ${ENDED} and old.status not in ${ENDED}
  begin select runEnded(new.subject, new.status); end;

  create temp trigger tally_delivered after update of status on outbox
  when new.status = 'sent' and old.status != 'sent'
  begin
    select delivered(new.kind, max(0, new.sent_at - case
      when new.held_for is not null then coalesce(new.not_before, new.sent_at)
      else coalesce((select scheduled_at from runs where id = new.run_id), new.created_at)
    end));
  end;

  create temp trigger tally_update after update of status on updates
  when new.status = 'handled' and old.status = 'waiting'
  begin select updateHandled(); end;`;

/**
 * Reports what this process commits. Runs end in many places, and triggers miss none of them.
 * They belong to this connection, so the file and its backups hold no trace of them.
 */
export function keepTallies(core: Core, tallies: Tallies): void {
  for (const [name, tally] of Object.entries(tallies)) {
    core.db.$client.function(name, { varargs: true }, (...values) =>
      core.afterCommit(() => tally(...values)),
    );
  }

  core.db.$client.exec(TRIGGERS);
}
