CREATE TABLE `agreements` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`created_at` integer NOT NULL,
	`deleted_at` integer,
	`sender_id` integer NOT NULL,
	`name` text NOT NULL,
	`covers` text NOT NULL,
	`status` text NOT NULL,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `agreements_sender` ON `agreements` (`workspace_id`,`sender_id`);--> statement-breakpoint
CREATE TABLE `calendar_events` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`calendar_id` integer NOT NULL,
	`key` text NOT NULL,
	`series` text NOT NULL,
	`is_whole_day` integer NOT NULL,
	`starts_at` integer NOT NULL,
	`ends_at` integer NOT NULL,
	`is_busy` integer NOT NULL,
	`gone_at` integer,
	`ring_at` integer,
	`rung_at` integer,
	`rung_for` integer,
	`alarms` text NOT NULL,
	`news` text,
	`title` text NOT NULL,
	`place` text,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`calendar_id`) REFERENCES `calendars`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `calendar_events_span` ON `calendar_events` (`workspace_id`,`is_whole_day`,`starts_at`,`ends_at`);--> statement-breakpoint
CREATE INDEX `calendar_events_calendar` ON `calendar_events` (`calendar_id`,`workspace_id`);--> statement-breakpoint
CREATE INDEX `calendar_events_rings` ON `calendar_events` (`calendar_id`,`workspace_id`,`ring_at`) WHERE ring_at is not null;--> statement-breakpoint
CREATE INDEX `calendar_events_news` ON `calendar_events` (`calendar_id`,`workspace_id`,`id`) WHERE news is not null;--> statement-breakpoint
CREATE TABLE `calendars` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`created_at` integer NOT NULL,
	`deleted_at` integer,
	`topic_id` integer,
	`url` text,
	`address_key` text NOT NULL,
	`site` text NOT NULL,
	`name` text,
	`is_silent` integer DEFAULT false NOT NULL,
	`silent_titles` text DEFAULT '[]' NOT NULL,
	`minutes_before` integer,
	`tells_changes` integer DEFAULT true NOT NULL,
	`is_armed` integer DEFAULT true NOT NULL,
	`etag` text,
	`last_modified` text,
	`digest` text,
	`read_at` integer,
	`read_in` text,
	`unread` integer DEFAULT 0 NOT NULL,
	`unknown_zone` text,
	`checked_at` integer,
	`failures_in_a_row` integer DEFAULT 0 NOT NULL,
	`failing_since` integer,
	`is_failure_told` integer DEFAULT false NOT NULL,
	`error` text,
	`progress_id` integer,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `calendars_workspace` ON `calendars` (`workspace_id`);--> statement-breakpoint
CREATE TABLE `job_states` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`schedule_id` integer NOT NULL,
	`config` text NOT NULL,
	`json` text NOT NULL,
	`remark` text,
	`name` text,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`schedule_id`) REFERENCES `schedules`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `job_states_schedule_id_unique` ON `job_states` (`schedule_id`);--> statement-breakpoint
CREATE INDEX `job_states_workspace` ON `job_states` (`workspace_id`);--> statement-breakpoint
CREATE TABLE `lists` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`created_at` integer NOT NULL,
	`deleted_at` integer,
	`name` text NOT NULL,
	`former_names` text DEFAULT '[]' NOT NULL,
	`message_id` integer,
	`page` integer DEFAULT 0 NOT NULL,
	`last_entry_id` integer DEFAULT 0 NOT NULL,
	`entries` text DEFAULT '[]' NOT NULL,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `lists_workspace` ON `lists` (`workspace_id`);--> statement-breakpoint
CREATE TABLE `members` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`user_id` integer NOT NULL,
	`name` text NOT NULL,
	`last_name` text,
	`username` text,
	`timezone` text,
	`left_at` integer,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `members_user` ON `members` (`workspace_id`,`user_id`);--> statement-breakpoint
CREATE INDEX `members_person` ON `members` (`user_id`);--> statement-breakpoint
ALTER TABLE `workspaces` ADD `title` text;--> statement-breakpoint
ALTER TABLE `schedules` ADD `except_during` text;--> statement-breakpoint
ALTER TABLE `schedules` ADD `days_off` text;--> statement-breakpoint
ALTER TABLE `tasks` ADD `except_during` text;--> statement-breakpoint
ALTER TABLE `tasks` ADD `days_off` text;--> statement-breakpoint
ALTER TABLE `tasks` ADD `stock` text;--> statement-breakpoint
ALTER TABLE `tasks` ADD `assignment` text;--> statement-breakpoint
ALTER TABLE `tasks` ADD `round` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `tasks` ADD `sent_to` text;--> statement-breakpoint
ALTER TABLE `tasks` ADD `sent_by` text;--> statement-breakpoint
ALTER TABLE `tasks` ADD `link_key` text;--> statement-breakpoint
ALTER TABLE `tasks` ADD `alert` text;--> statement-breakpoint
ALTER TABLE `tasks` ADD `follows` text;--> statement-breakpoint
CREATE INDEX `tasks_assigned` ON `tasks` (`workspace_id`,`status`) WHERE assignment is not null;--> statement-breakpoint
CREATE INDEX `tasks_linked` ON `tasks` (`workspace_id`,`link_key`) WHERE link_key is not null;--> statement-breakpoint
CREATE INDEX `tasks_following` ON `tasks` (`workspace_id`) WHERE follows is not null;--> statement-breakpoint
CREATE INDEX `tasks_skipping` ON `tasks` (`workspace_id`) WHERE except_during is not null;--> statement-breakpoint
ALTER TABLE `outbox` ADD `crossing` text;--> statement-breakpoint
ALTER TABLE `runs` ADD `trail` text;--> statement-breakpoint
ALTER TABLE `runs` ADD `tokens` integer;--> statement-breakpoint
ALTER TABLE `runs` ADD `answered_by` integer;--> statement-breakpoint
ALTER TABLE `runs` ADD `change_id` integer;--> statement-breakpoint
ALTER TABLE `runs` ADD `round` integer;--> statement-breakpoint
ALTER TABLE `runs` ADD `watch` text;--> statement-breakpoint
INSERT INTO `members` (`workspace_id`, `user_id`, `name`)
SELECT `workspaces`.`id`, `users`.`id`, `users`.`name` FROM `workspaces` JOIN `users`
ON `users`.`id` = `keeper_id` OR `users`.`id` IN (SELECT `value` FROM json_each(`used_by`))
WHERE `is_group` AND `users`.`name` IS NOT NULL;
