-- +goose Up

-- When it was cancelled or failed; 0 in any other status.
ALTER TABLE posts ADD COLUMN stopped_at INTEGER NOT NULL DEFAULT 0;

-- A post can be cancelled twice in a row, and a restore adds a step to any post.
UPDATE posts SET stopped_at = coalesce((
    SELECT CAST(round(unixepoch(min(cancel.value ->> 'at'), 'subsec') * 1000) AS INTEGER)
    FROM json_each(nullif(posts.steps, '')) AS cancel
    WHERE cancel.value ->> 'step' = 'cancel' AND NOT EXISTS (
        SELECT 1 FROM json_each(nullif(posts.steps, '')) AS later
        WHERE later.key > cancel.key AND later.value ->> 'step' NOT IN ('cancel', 'restore')
    )
), created_at) WHERE status = 'cancelled';

UPDATE posts SET stopped_at = coalesce((
    SELECT CAST(round(unixepoch(value ->> 'at', 'subsec') * 1000) AS INTEGER)
    FROM json_each(nullif(posts.steps, ''))
    WHERE value ->> 'step' != 'restore' ORDER BY key DESC LIMIT 1
), created_at) WHERE status = 'failed';

-- Callers that cannot see each other's accounts may use the same key.
DROP INDEX posts_by_key;
CREATE UNIQUE INDEX posts_by_key ON posts (workspace_id, immediate, idempotency_key, account_id) WHERE idempotency_key != '';
