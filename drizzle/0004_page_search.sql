DROP TRIGGER notes_search_insert;
--> statement-breakpoint
DROP TRIGGER notes_search_delete;
--> statement-breakpoint
DROP TRIGGER notes_search_update;
--> statement-breakpoint
DROP TABLE notes_search;
--> statement-breakpoint
CREATE VIRTUAL TABLE notes_search USING fts5(
  text, tags, title, summary, content,
  content = 'notes', content_rowid = 'id', tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* M*'"
);
--> statement-breakpoint
INSERT INTO notes_search (notes_search, rank) VALUES ('secure-delete', 1);
--> statement-breakpoint
CREATE TRIGGER notes_search_insert AFTER INSERT ON notes BEGIN
  INSERT INTO notes_search (rowid, text, tags, title, summary, content)
  VALUES (new.id, new.text, new.tags, new.title, new.summary, new.content);
END;
--> statement-breakpoint
CREATE TRIGGER notes_search_delete AFTER DELETE ON notes BEGIN
  INSERT INTO notes_search (notes_search, rowid, text, tags, title, summary, content)
  VALUES ('delete', old.id, old.text, old.tags, old.title, old.summary, old.content);
END;
--> statement-breakpoint
CREATE TRIGGER notes_search_update AFTER UPDATE OF text, tags, title, summary, content ON notes BEGIN
  INSERT INTO notes_search (notes_search, rowid, text, tags, title, summary, content)
  VALUES ('delete', old.id, old.text, old.tags, old.title, old.summary, old.content);
  INSERT INTO notes_search (rowid, text, tags, title, summary, content)
  VALUES (new.id, new.text, new.tags, new.title, new.summary, new.content);
  DELETE FROM note_vectors WHERE note_id = new.id;
END;
--> statement-breakpoint
INSERT INTO notes_search (notes_search) VALUES ('rebuild');
