CREATE TABLE `subscriptions` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`created_at` integer NOT NULL,
	`deleted_at` integer,
	`topic_id` integer,
	`merchant` text NOT NULL,
	`merchant_key` text NOT NULL,
	`minor_units` integer NOT NULL,
	`currency` text NOT NULL,
	`period` text NOT NULL,
	`charged_at` integer NOT NULL,
	`found_by` text NOT NULL,
	`status` text DEFAULT 'active' NOT NULL,
	`notifies` integer DEFAULT true NOT NULL,
	`told_for` integer,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `subscriptions_merchant` ON `subscriptions` (`workspace_id`,`merchant_key`);--> statement-breakpoint
CREATE TABLE `transactions` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`created_at` integer NOT NULL,
	`deleted_at` integer,
	`topic_id` integer,
	`merchant` text NOT NULL,
	`merchant_key` text NOT NULL,
	`minor_units` integer NOT NULL,
	`currency` text NOT NULL,
	`spent_at` integer NOT NULL,
	`tags` text DEFAULT '[]' NOT NULL,
	`source_message_id` integer,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `transactions_merchant` ON `transactions` (`workspace_id`,`merchant_key`);--> statement-breakpoint
CREATE INDEX `transactions_spent` ON `transactions` (`workspace_id`,`spent_at`);--> statement-breakpoint
CREATE TABLE `events` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`trigger` text NOT NULL,
	`subject_id` integer NOT NULL,
	`facts` text NOT NULL,
	`episode` integer,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `events_trigger` ON `events` (`workspace_id`,`trigger`,`created_at`);--> statement-breakpoint
CREATE TABLE `firings` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`workspace_id` integer NOT NULL,
	`rule_id` integer NOT NULL,
	`task_id` integer NOT NULL,
	`episode` integer NOT NULL,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`rule_id`) REFERENCES `rules`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`task_id`) REFERENCES `tasks`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `firings_task` ON `firings` (`task_id`,`rule_id`);--> statement-breakpoint
CREATE TABLE `rules` (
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
	`trigger` text NOT NULL,
	`condition` text NOT NULL,
	`action` text NOT NULL,
	`monitor` text,
	`failures_in_a_row` integer DEFAULT 0 NOT NULL,
	FOREIGN KEY (`workspace_id`) REFERENCES `workspaces`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `rules_trigger` ON `rules` (`workspace_id`,`trigger`);--> statement-breakpoint
ALTER TABLE `workspaces` ADD `briefed_at` integer;--> statement-breakpoint
ALTER TABLE `changes` ADD `after` text;--> statement-breakpoint
ALTER TABLE `changes` ADD `rule_id` integer;--> statement-breakpoint
ALTER TABLE `changes` ADD `via` text;--> statement-breakpoint
ALTER TABLE `tasks` ADD `policy` text;--> statement-breakpoint
ALTER TABLE `tasks` ADD `client` text;--> statement-breakpoint
ALTER TABLE `tasks` ADD `details` text;--> statement-breakpoint
ALTER TABLE `tasks` ADD `tags` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `tasks` ADD `estimate_minutes` integer;--> statement-breakpoint
ALTER TABLE `tasks` ADD `checklist` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `tasks` ADD `waiting_for` text;--> statement-breakpoint
ALTER TABLE `tasks` ADD `waiting_since` integer;--> statement-breakpoint
ALTER TABLE `tasks` ADD `follow_up_at` integer;--> statement-breakpoint
ALTER TABLE `tasks` ADD `completed_at` integer;--> statement-breakpoint
ALTER TABLE `tasks` ADD `raised_from` text;--> statement-breakpoint
ALTER TABLE `tasks` ADD `risk_told_for` integer;--> statement-breakpoint
ALTER TABLE `tasks` ADD `source` text;--> statement-breakpoint
ALTER TABLE `tasks` ADD `import_key` text;--> statement-breakpoint
CREATE INDEX `tasks_work` ON `tasks` (`workspace_id`,`status`) WHERE policy is not null;--> statement-breakpoint
ALTER TABLE `outbox` ADD `nudge` text;--> statement-breakpoint
CREATE INDEX `outbox_nudges` ON `outbox` (`workspace_id`,`sent_at`) WHERE kind = 'nudge';--> statement-breakpoint
ALTER TABLE `runs` ADD `event_id` integer;--> statement-breakpoint
ALTER TABLE `runs` ADD `fired_on` text;--> statement-breakpoint
ALTER TABLE `runs` ADD `chain` text;--> statement-breakpoint
CREATE UNIQUE INDEX `runs_event` ON `runs` (`event_id`,`subject_id`) WHERE event_id is not null;--> statement-breakpoint
ALTER TABLE `captures` ADD `is_new` integer DEFAULT false NOT NULL;