-- An episode speaks its notes' words, so it goes when any of them does.
CREATE TRIGGER episodes_follow_notes BEFORE DELETE ON notes BEGIN
  DELETE FROM episodes WHERE id IN (SELECT episode_id FROM chapters WHERE note_id = old.id);
END;
