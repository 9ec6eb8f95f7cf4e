-- +goose Up

-- A list reads one of these in order for each status, and stops when its page is full.
CREATE INDEX posts_by_account ON posts (account_id, status, scheduled_at, seq);
CREATE INDEX posts_by_batch ON posts (workspace_id, batch_id, status, scheduled_at, seq);
CREATE INDEX posts_by_author ON posts (workspace_id, author, status, scheduled_at, seq);

ALTER TABLE metrics RENAME TO figures;
DROP INDEX metrics_by_day;
DROP INDEX metrics_by_age;
CREATE INDEX figures_by_day ON figures (workspace_id, day);
CREATE INDEX figures_by_age ON figures (sent_at);

ALTER TABLE readings RENAME TO figures_due;
DROP INDEX readings_due;
DROP INDEX readings_by_age;
CREATE INDEX figures_due_by_account ON figures_due (network, account_id, due_at);
CREATE INDEX figures_due_by_age ON figures_due (posted_at);

ALTER TABLE reading_waits RENAME TO figures_waits;
