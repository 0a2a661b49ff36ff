CREATE TABLE `erasures` (
	`id` integer NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`id`, `created_at`)
);
--> statement-breakpoint
DROP INDEX `tasks_work`;--> statement-breakpoint
ALTER TABLE `tasks` ADD `kept_in_pause` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `tasks` ADD `kind` text DEFAULT 'reminder' NOT NULL;--> statement-breakpoint
CREATE INDEX `tasks_kind` ON `tasks` (`workspace_id`,`kind`,`status`);--> statement-breakpoint
ALTER TABLE `updates` ADD `message_id` integer;--> statement-breakpoint
ALTER TABLE `updates` ADD `digest` text;--> statement-breakpoint
ALTER TABLE `updates` ADD `album_id` text;--> statement-breakpoint
ALTER TABLE `updates` ADD `file` text;--> statement-breakpoint
CREATE INDEX `updates_message` ON `updates` (`chat_id`,`message_id`) WHERE message_id is not null;--> statement-breakpoint
ALTER TABLE `changes` ADD `caller` text DEFAULT 'chat' NOT NULL;--> statement-breakpoint
ALTER TABLE `schedules` ADD `kept_in_pause` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `rules` ADD `kept_in_pause` integer DEFAULT false NOT NULL;--> statement-breakpoint
UPDATE `tasks` SET `kind` = 'task' WHERE `policy` IS NOT NULL;--> statement-breakpoint
UPDATE `changes` SET `caller` = CASE WHEN `via` LIKE 'the API%' THEN 'api' WHEN `via` = 'the model' THEN 'model' ELSE 'dashboard' END WHERE `via` IS NOT NULL;--> statement-breakpoint
-- These columns now hold JSON: a phrase, or a string that shows as it is.
UPDATE `changes` SET `via` = json_quote(`via`) WHERE `via` IS NOT NULL;--> statement-breakpoint
UPDATE `runs` SET `reason` = json_quote(`reason`) WHERE `reason` IS NOT NULL;--> statement-breakpoint
UPDATE `outbox` SET `reason` = json_quote(`reason`) WHERE `reason` IS NOT NULL;--> statement-breakpoint
UPDATE `notes` SET `remark` = json_quote(`remark`) WHERE `remark` IS NOT NULL;--> statement-breakpoint
UPDATE `notes` SET `read_error` = json_quote(`read_error`) WHERE `read_error` IS NOT NULL;--> statement-breakpoint
UPDATE `feeds` SET `error` = json_quote(`error`) WHERE `error` IS NOT NULL;--> statement-breakpoint
UPDATE `captures` SET `error` = json_quote(`error`) WHERE `error` IS NOT NULL;--> statement-breakpoint
UPDATE `episodes` SET `error` = json_quote(`error`) WHERE `error` IS NOT NULL;--> statement-breakpoint
UPDATE `chapters` SET `left_out` = json_quote(`left_out`) WHERE `left_out` IS NOT NULL;
