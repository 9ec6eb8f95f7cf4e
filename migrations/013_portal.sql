-- +goose Up
-- The part was live, and has been taken down.
ALTER TABLE receipts ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;

-- The replies and chat messages that the same call must not send again.
CREATE TABLE messages (
    workspace_id TEXT    NOT NULL,
    -- Of the network, the recipient and all that it says.
    fingerprint  INTEGER NOT NULL,
    -- The network's answer; '' while there is none, so that it may have gone out.
    reply        TEXT    NOT NULL,
    expires_at   INTEGER NOT NULL,
    PRIMARY KEY (workspace_id, fingerprint)
) STRICT, WITHOUT ROWID;
CREATE INDEX messages_by_expiry ON messages (expires_at);
