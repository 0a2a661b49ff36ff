CREATE TABLE `chapters` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`episode_id` integer NOT NULL,
	`note_id` integer,
	`title` text NOT NULL,
	`source` text,
	`script` text,
	`left_out` text,
	`start_ms` integer,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`episode_id`) REFERENCES `episodes`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`note_id`) REFERENCES `notes`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `chapters_episode` ON `chapters` (`episode_id`);--> statement-breakpoint
CREATE INDEX `chapters_note` ON `chapters` (`note_id`);--> statement-breakpoint
CREATE TABLE `episodes` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`topic_id` integer,
	`guid` text NOT NULL,
	`run_id` integer,
	`album` text NOT NULL,
	`title` text NOT NULL,
	`published` integer NOT NULL,
	`voice` text,
	`length_minutes` integer,
	`wanted_by` text NOT NULL,
	`status` text NOT NULL,
	`stage` text NOT NULL,
	`attempts` integer DEFAULT 0 NOT NULL,
	`error` text,
	`progress_id` integer,
	`duration_ms` integer,
	`bytes` integer,
	`parts` text DEFAULT '[]' NOT NULL,
	`created_at` integer NOT NULL,
	`ready_at` integer,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `episodes_album` ON `episodes` (`workspace_id`,`album`);--> statement-breakpoint
CREATE INDEX `episodes_status` ON `episodes` (`status`,`workspace_id`);--> statement-breakpoint
ALTER TABLE `notes` ADD `media_url` text;--> statement-breakpoint
ALTER TABLE `captures` ADD `media_url` text;