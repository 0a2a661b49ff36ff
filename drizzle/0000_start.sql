CREATE TABLE `workspaces` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`chat_id` integer NOT NULL,
	`is_group` integer NOT NULL,
	`keeper_id` integer NOT NULL,
	`timezone` text,
	`preferences` text DEFAULT '{}' NOT NULL,
	`open_to_all` integer DEFAULT false NOT NULL,
	`state` text DEFAULT 'active' NOT NULL,
	`paused_at` integer,
	`paused_until` integer,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `workspaces_chat_id_unique` ON `workspaces` (`chat_id`);--> statement-breakpoint
CREATE TABLE `instance` (
	`id` text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE `invitations` (
	`code_hash` text PRIMARY KEY NOT NULL,
	`role` text NOT NULL,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `users` (
	`id` integer PRIMARY KEY NOT NULL,
	`name` text,
	`role` text NOT NULL,
	`admitted_by` text NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `forms` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`user_id` integer NOT NULL,
	`state` text NOT NULL,
	`updated_at` integer NOT NULL,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `forms_user` ON `forms` (`workspace_id`,`user_id`);--> statement-breakpoint
CREATE TABLE `questions` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`topic_id` integer,
	`user_id` integer,
	`body` text NOT NULL,
	`listening` integer NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `questions_user` ON `questions` (`workspace_id`,`user_id`);--> statement-breakpoint
CREATE TABLE `turns` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`topic_id` integer,
	`user_id` integer,
	`message_id` integer,
	`text` text NOT NULL,
	`quoted` text,
	`said_at` integer NOT NULL,
	`status` text NOT NULL,
	`steps` text DEFAULT '[]' NOT NULL,
	`read_outside_text` integer DEFAULT false NOT NULL,
	`cards_shown` integer DEFAULT 0 NOT NULL,
	`reply` text,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `turns_status` ON `turns` (`status`,`workspace_id`);--> statement-breakpoint
CREATE TABLE `updates` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`key` text NOT NULL,
	`chat_id` integer NOT NULL,
	`payload` text,
	`status` text NOT NULL,
	`said_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `updates_key_unique` ON `updates` (`key`);--> statement-breakpoint
CREATE INDEX `updates_status` ON `updates` (`status`,`chat_id`);--> statement-breakpoint
CREATE TABLE `usage` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`day` text NOT NULL,
	`calls` integer NOT NULL,
	`tokens` integer NOT NULL,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `usage_day` ON `usage` (`workspace_id`,`day`);--> statement-breakpoint
CREATE TABLE `changes` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`kind` text NOT NULL,
	`item_id` integer NOT NULL,
	`before` text NOT NULL,
	`user_id` integer,
	`created_at` integer NOT NULL,
	`undone_at` integer,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `changes_item` ON `changes` (`workspace_id`,`kind`,`item_id`);--> statement-breakpoint
CREATE TABLE `notes` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`created_at` integer NOT NULL,
	`deleted_at` integer,
	`kind` text NOT NULL,
	`text` text NOT NULL,
	`tags` text NOT NULL,
	`url` text,
	`origin` text,
	`attachment` text,
	`source_message_id` integer,
	`read_at` integer,
	`archived_at` integer,
	`surfaced_at` integer,
	`rest_days` integer,
	`verdict` text,
	`rests_until` integer,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `notes_created` ON `notes` (`workspace_id`,`kind`,`created_at`);--> statement-breakpoint
CREATE INDEX `notes_source` ON `notes` (`workspace_id`,`source_message_id`);--> statement-breakpoint
CREATE TABLE `schedules` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`created_at` integer NOT NULL,
	`deleted_at` integer,
	`topic_id` integer,
	`timing` text NOT NULL,
	`timezone` text,
	`enabled` integer DEFAULT true NOT NULL,
	`fired_through` integer,
	`name` text NOT NULL,
	`job_type` text NOT NULL,
	`config` text NOT NULL,
	`covered_through` integer,
	`failures_in_a_row` integer DEFAULT 0 NOT NULL,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `schedules_workspace` ON `schedules` (`workspace_id`);--> statement-breakpoint
CREATE TABLE `tasks` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`created_at` integer NOT NULL,
	`deleted_at` integer,
	`topic_id` integer,
	`timing` text NOT NULL,
	`timezone` text,
	`enabled` integer DEFAULT true NOT NULL,
	`fired_through` integer,
	`title` text NOT NULL,
	`priority` text DEFAULT 'normal' NOT NULL,
	`status` text DEFAULT 'open' NOT NULL,
	`due_at` integer,
	`nag` text,
	`attachment` text,
	`skip_through` integer,
	`last_run_id` integer,
	`move_offered` integer DEFAULT false NOT NULL,
	`source_message_id` integer,
	`source_line` text,
	`said_at` integer,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `tasks_due` ON `tasks` (`workspace_id`,`status`,`due_at`);--> statement-breakpoint
CREATE INDEX `tasks_source` ON `tasks` (`workspace_id`,`source_message_id`);--> statement-breakpoint
CREATE TABLE `outbox` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`topic_id` integer,
	`kind` text NOT NULL,
	`payload` text,
	`run_id` integer,
	`rank` integer NOT NULL,
	`status` text DEFAULT 'owed' NOT NULL,
	`created_at` integer NOT NULL,
	`not_before` integer,
	`held_for` text,
	`uncertain_sends` integer DEFAULT 0 NOT NULL,
	`reason` text,
	`sent_at` integer,
	`message_id` integer,
	`batch_id` integer,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `outbox_status` ON `outbox` (`status`,`workspace_id`);--> statement-breakpoint
CREATE INDEX `outbox_message` ON `outbox` (`workspace_id`,`message_id`);--> statement-breakpoint
CREATE INDEX `outbox_batch` ON `outbox` (`workspace_id`,`batch_id`);--> statement-breakpoint
CREATE INDEX `outbox_run` ON `outbox` (`run_id`);--> statement-breakpoint
CREATE TABLE `runs` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`subject` text NOT NULL,
	`subject_id` integer NOT NULL,
	`cause` text NOT NULL,
	`scheduled_at` integer NOT NULL,
	`created_at` integer NOT NULL,
	`started_at` integer,
	`ended_at` integer,
	`attempts` integer DEFAULT 0 NOT NULL,
	`status` text NOT NULL,
	`reason` text,
	`counts` text DEFAULT '{}' NOT NULL,
	`errors` text DEFAULT '[]' NOT NULL,
	`missed` integer DEFAULT 0 NOT NULL,
	`origin_id` integer,
	`answer` text,
	`snoozed_until` integer,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `runs_occurrence` ON `runs` (`subject`,`subject_id`,`scheduled_at`) WHERE cause = 'timer';--> statement-breakpoint
CREATE INDEX `runs_subject` ON `runs` (`workspace_id`,`subject`,`subject_id`);--> statement-breakpoint
CREATE INDEX `runs_unfinished` ON `runs` (`status`,`workspace_id`);--> statement-breakpoint
CREATE TABLE `timers` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`kind` text NOT NULL,
	`subject_id` integer NOT NULL,
	`due_at` integer NOT NULL,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `timers_subject` ON `timers` (`workspace_id`,`kind`,`subject_id`);--> statement-breakpoint
CREATE INDEX `timers_due` ON `timers` (`due_at`,`workspace_id`);