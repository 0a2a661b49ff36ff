ALTER TABLE `schedules` ADD `kept_in_pause` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `tasks` ADD `kept_in_pause` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `rules` ADD `kept_in_pause` integer DEFAULT false NOT NULL;