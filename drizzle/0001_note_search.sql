CREATE VIRTUAL TABLE notes_search USING fts5(
  text, tags, content = 'notes', content_rowid = 'id', tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* M*'"
);
--> statement-breakpoint
-- Without this, the words of an erased note would stay in the index's older segments.
INSERT INTO notes_search (notes_search, rank) VALUES ('secure-delete', 1);
--> statement-breakpoint
CREATE TRIGGER notes_search_insert AFTER INSERT ON notes BEGIN
  INSERT INTO notes_search (rowid, text, tags) VALUES (new.id, new.text, new.tags);
END;
--> statement-breakpoint
CREATE TRIGGER notes_search_delete AFTER DELETE ON notes BEGIN
  INSERT INTO notes_search (notes_search, rowid, text, tags) VALUES ('delete', old.id, old.text, old.tags);
END;
--> statement-breakpoint
CREATE TRIGGER notes_search_update AFTER UPDATE OF text, tags ON notes BEGIN
  INSERT INTO notes_search (notes_search, rowid, text, tags) VALUES ('delete', old.id, old.text, old.tags);
  INSERT INTO notes_search (rowid, text, tags) VALUES (new.id, new.text, new.tags);
END;
--> statement-breakpoint
INSERT INTO notes_search (notes_search) VALUES ('rebuild');
