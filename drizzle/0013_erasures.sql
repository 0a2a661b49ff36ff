CREATE TABLE `erasures` (
	`id` integer NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`id`, `created_at`)
);
