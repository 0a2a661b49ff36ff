DROP INDEX `notes_created`;--> statement-breakpoint
CREATE INDEX `notes_live` ON `notes` (`workspace_id`) WHERE deleted_at is null;--> statement-breakpoint
CREATE INDEX `notes_shelved` ON `notes` (`workspace_id`,`kind`,`created_at`,`id`,`verdict`,`rests_until`,`tags`) WHERE deleted_at is null and archived_at is null;--> statement-breakpoint
CREATE INDEX `notes_forgotten` ON `notes` (`workspace_id`,`kind`,verdict is not 'sooner',`surfaced_at`,`created_at`,`id`,`verdict`,`rests_until`) WHERE deleted_at is null and archived_at is null and verdict is not 'never';--> statement-breakpoint
CREATE INDEX `notes_unread` ON `notes` (`workspace_id`,`kind`,`created_at`,`id`,`later_until`,`tags`) WHERE deleted_at is null and archived_at is null and url is not null and read_at is null;--> statement-breakpoint
CREATE INDEX `notes_memories` ON `notes` (`workspace_id`,`created_at`) WHERE deleted_at is null and kind = 'memory';--> statement-breakpoint
CREATE INDEX `notes_archived` ON `notes` (`workspace_id`,`kind`,`created_at`) WHERE deleted_at is null and archived_at is not null;--> statement-breakpoint
CREATE INDEX `notes_read` ON `notes` (`workspace_id`,`read_at`) WHERE deleted_at is null and read_at is not null;--> statement-breakpoint
CREATE INDEX `notes_trashed` ON `notes` (`workspace_id`,`deleted_at`) WHERE deleted_at is not null;--> statement-breakpoint
DROP INDEX `captures_run`;--> statement-breakpoint
ALTER TABLE `captures` ADD `listed_text` text;--> statement-breakpoint
CREATE INDEX `captures_run` ON `captures` (`run_id`,`status`);--> statement-breakpoint
DROP INDEX `note_vectors_workspace`;--> statement-breakpoint
CREATE INDEX `note_vectors_workspace` ON `note_vectors` (`workspace_id`,`model`);