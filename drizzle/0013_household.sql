ALTER TABLE `runs` ADD `answered_by` integer;--> statement-breakpoint
ALTER TABLE `runs` ADD `change_id` integer;