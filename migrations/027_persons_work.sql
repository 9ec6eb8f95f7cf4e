-- +goose Up

-- A person has edited, moved or approved the post. No later change by an agent takes that back.
ALTER TABLE posts ADD COLUMN touched_by_person INTEGER NOT NULL DEFAULT 0;

UPDATE posts SET touched_by_person = 1
WHERE status IN ('draft', 'scheduled', 'processing', 'cancelled', 'failed', 'unconfirmed')
    AND (decision = 'approved' OR steps LIKE '%"step":"approve"%');

-- A post as an agent left it, before a person moved or reworded it. The agent's repeated call is known by this.
CREATE TABLE originals (
    post_id          TEXT    NOT NULL REFERENCES posts (id) ON DELETE CASCADE,
    workspace_id     TEXT    NOT NULL,
    -- The rest are the post's columns as they then were. The options are JSON.
    agent_changed_at INTEGER NOT NULL,
    fingerprint      INTEGER NOT NULL,
    options          TEXT    NOT NULL,
    scheduled_at     INTEGER NOT NULL,
    slotted          INTEGER NOT NULL,
    PRIMARY KEY (post_id, agent_changed_at)
) STRICT, WITHOUT ROWID;
CREATE INDEX originals_by_fingerprint ON originals (workspace_id, fingerprint, scheduled_at);
