-- +goose Up

-- Tells each process when to read the open sessions again.
ALTER TABLE folder ADD COLUMN sessions_revision INTEGER NOT NULL DEFAULT 1;

-- +goose StatementBegin
CREATE TRIGGER sessions_update AFTER UPDATE ON sessions WHEN (new.ended_at, new.client_name) != (old.ended_at, old.client_name)
BEGIN UPDATE folder SET sessions_revision = random(); END;
CREATE TRIGGER sessions_delete AFTER DELETE ON sessions WHEN old.ended_at = 0
BEGIN UPDATE folder SET sessions_revision = random(); END;
-- +goose StatementEnd
