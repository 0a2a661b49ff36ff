ALTER TABLE `updates` ADD `message_id` integer;--> statement-breakpoint
ALTER TABLE `updates` ADD `digest` text;--> statement-breakpoint
ALTER TABLE `updates` ADD `album_id` text;--> statement-breakpoint
ALTER TABLE `updates` ADD `file` text;--> statement-breakpoint
CREATE INDEX `updates_message` ON `updates` (`chat_id`,`message_id`) WHERE message_id is not null;