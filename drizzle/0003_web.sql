CREATE TABLE `captures` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`run_id` integer,
	`note_id` integer,
	`topic_id` integer,
	`url` text,
	`headline` text,
	`via` text,
	`source` text,
	`silent` integer DEFAULT false NOT NULL,
	`status` text NOT NULL,
	`attempts` integer DEFAULT 0 NOT NULL,
	`error` text,
	`progress_id` integer,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`note_id`) REFERENCES `notes`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `captures_status` ON `captures` (`status`,`workspace_id`);--> statement-breakpoint
CREATE INDEX `captures_run` ON `captures` (`run_id`);--> statement-breakpoint
CREATE INDEX `captures_note` ON `captures` (`note_id`);--> statement-breakpoint
CREATE TABLE `feeds` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`topic_id` integer,
	`url` text NOT NULL,
	`given_url` text,
	`name` text,
	`site_url` text,
	`enabled` integer DEFAULT true NOT NULL,
	`include` text DEFAULT '[]' NOT NULL,
	`exclude` text DEFAULT '[]' NOT NULL,
	`waits_for_digest` integer DEFAULT false NOT NULL,
	`baseline` text,
	`etag` text,
	`last_modified` text,
	`checked_at` integer,
	`failures_in_a_row` integer DEFAULT 0 NOT NULL,
	`error` text,
	`retry_at` integer,
	`told_to_wait` integer DEFAULT false NOT NULL,
	`progress_id` integer,
	`created_at` integer NOT NULL,
	`deleted_at` integer,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `feeds_workspace` ON `feeds` (`workspace_id`);--> statement-breakpoint
CREATE TABLE `note_vectors` (
	`note_id` integer PRIMARY KEY NOT NULL,
	`workspace_id` integer NOT NULL,
	`model` text NOT NULL,
	`vector` blob NOT NULL,
	FOREIGN KEY (`note_id`) REFERENCES `notes`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `note_vectors_workspace` ON `note_vectors` (`workspace_id`);--> statement-breakpoint
CREATE TABLE `plugin_settings` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`plugin` text NOT NULL,
	`enabled` integer NOT NULL,
	`config` text NOT NULL,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `plugin_settings_plugin` ON `plugin_settings` (`workspace_id`,`plugin`);--> statement-breakpoint
CREATE TABLE `stories` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`key` text NOT NULL,
	`note_id` integer,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `stories_key` ON `stories` (`workspace_id`,`key`);--> statement-breakpoint
ALTER TABLE `turns` ADD `lists_shown` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `notes` ADD `later_until` integer;--> statement-breakpoint
ALTER TABLE `notes` ADD `title` text;--> statement-breakpoint
ALTER TABLE `notes` ADD `summary` text;--> statement-breakpoint
ALTER TABLE `notes` ADD `category` text;--> statement-breakpoint
ALTER TABLE `notes` ADD `remark` text;--> statement-breakpoint
ALTER TABLE `notes` ADD `read_error` text;--> statement-breakpoint
ALTER TABLE `notes` ADD `content` text;--> statement-breakpoint
ALTER TABLE `outbox` ADD `replaces_id` integer;