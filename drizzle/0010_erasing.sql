DROP INDEX `captures_run`;--> statement-breakpoint
DROP INDEX `captures_note`;--> statement-breakpoint
CREATE INDEX `captures_workspace` ON `captures` (`workspace_id`,`status`);--> statement-breakpoint
CREATE INDEX `captures_run` ON `captures` (`run_id`,`workspace_id`,`status`);--> statement-breakpoint
CREATE INDEX `captures_note` ON `captures` (`note_id`,`workspace_id`);--> statement-breakpoint
DROP INDEX `chapters_note`;--> statement-breakpoint
CREATE INDEX `chapters_workspace` ON `chapters` (`workspace_id`,`episode_id`);--> statement-breakpoint
CREATE INDEX `chapters_note` ON `chapters` (`note_id`,`workspace_id`);--> statement-breakpoint
ALTER TABLE `instance` ADD `owes_rewrite` integer DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX `turns_workspace` ON `turns` (`workspace_id`,`status`);--> statement-breakpoint
CREATE INDEX `tasks_trashed` ON `tasks` (`workspace_id`,`deleted_at`) WHERE deleted_at is not null;--> statement-breakpoint
CREATE INDEX `transactions_trashed` ON `transactions` (`workspace_id`,`deleted_at`) WHERE deleted_at is not null;--> statement-breakpoint
CREATE INDEX `firings_rule` ON `firings` (`rule_id`);--> statement-breakpoint
CREATE INDEX `firings_workspace` ON `firings` (`workspace_id`,`task_id`);--> statement-breakpoint
DROP TRIGGER notes_search_update;
--> statement-breakpoint
-- A long note is erased piece by piece, and marked meanwhile as deleted at time 0.
CREATE TRIGGER notes_search_update AFTER UPDATE OF text, tags, title, summary, content ON notes
WHEN new.deleted_at IS NOT 0 BEGIN
  INSERT INTO notes_search (notes_search, rowid, text, tags, title, summary, content)
  VALUES ('delete', old.id, old.text, old.tags, old.title, old.summary, old.content);
  INSERT INTO notes_search (rowid, text, tags, title, summary, content)
  VALUES (new.id, new.text, new.tags, new.title, new.summary, new.content);
  DELETE FROM note_vectors WHERE note_id = new.id;
END;
