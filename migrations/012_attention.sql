-- +goose Up
-- The scheduled_at for which post.stuck was raised, and that for which a person
-- dismissed it. So a post that is moved or retried can be stuck anew.
ALTER TABLE posts ADD COLUMN stuck_told_for INTEGER NOT NULL DEFAULT 0;
ALTER TABLE posts ADD COLUMN stuck_dismissed_for INTEGER NOT NULL DEFAULT 0;

-- The failed and unconfirmed posts that no person has dealt with.
CREATE INDEX posts_troubled ON posts (workspace_id, status, scheduled_at)
WHERE (status = 'failed' OR status = 'unconfirmed') AND NOT cancelled_by_person;
CREATE INDEX posts_troubled_by_account ON posts (account_id, status, scheduled_at)
WHERE (status = 'failed' OR status = 'unconfirmed') AND NOT cancelled_by_person;

-- A person who chose to hear of posts had no way to choose this event.
UPDATE webhooks SET events = events || ',post.stuck' WHERE kind != 'webhook' AND instr(events, 'post.');

-- Alerts about tenants go only to the operator's destinations. These are not known to be such: one whose
-- maker has been removed, and one that is older than the audit log and that a member could have made.
UPDATE webhooks SET maker_id = 'unknown' WHERE maker_id = '' AND made_by != 'operator' AND (
    made_by != ''
    OR created_at < coalesce((SELECT created_at FROM audit ORDER BY id DESC LIMIT 1), unixepoch() * 1000) - 90 * 86400000
        AND EXISTS (SELECT 1 FROM users WHERE NOT operator AND users.created_at <= webhooks.created_at)
);
DELETE FROM deliveries WHERE event_type = 'tenant.unhealthy' AND status IN ('pending', 'failed', 'skipped')
    AND webhook_id IN (SELECT id FROM webhooks WHERE maker_id != '');

-- The agent whose limits it counts toward: a key's or grant's id, 'local', or '' for none.
ALTER TABLE posts ADD COLUMN charged_to TEXT NOT NULL DEFAULT '';
ALTER TABLE media ADD COLUMN charged_to TEXT NOT NULL DEFAULT '';
CREATE INDEX repeats_by_author ON repeats (workspace_id, author_id, author);

-- What is charged to each agent, so that a check adds nothing up. db.Post.Holding has the same sums.
CREATE TABLE holdings (
    workspace_id  TEXT    NOT NULL,
    agent_id      TEXT    NOT NULL,
    drafts        INTEGER NOT NULL DEFAULT 0,
    -- Of the posts of which nothing went out.
    unsent_bytes  INTEGER NOT NULL DEFAULT 0,
    -- Of those among them that are drafts or cancelled.
    shelved_bytes INTEGER NOT NULL DEFAULT 0,
    media_bytes   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (workspace_id, agent_id)
) STRICT, WITHOUT ROWID;

-- +goose StatementBegin
CREATE TRIGGER charge_new_post AFTER INSERT ON posts WHEN new.charged_to != '' BEGIN
    INSERT INTO holdings (workspace_id, agent_id, drafts, unsent_bytes, shelved_bytes)
    VALUES (new.workspace_id, new.charged_to, new.status = 'draft',
        (new.sent_at = 0) * (512 + length(CAST(new.title || new.text || new.extras AS BLOB))),
        (new.status IN ('draft', 'cancelled'))
            * (new.sent_at = 0) * (512 + length(CAST(new.title || new.text || new.extras AS BLOB))))
    ON CONFLICT DO UPDATE SET drafts = drafts + excluded.drafts,
        unsent_bytes = unsent_bytes + excluded.unsent_bytes, shelved_bytes = shelved_bytes + excluded.shelved_bytes;
END;
CREATE TRIGGER charge_changed_post AFTER UPDATE OF charged_to, status, sent_at, title, text, extras ON posts
WHEN new.charged_to != '' AND (new.sent_at = 0 OR new.status = 'draft') BEGIN
    INSERT INTO holdings (workspace_id, agent_id, drafts, unsent_bytes, shelved_bytes)
    VALUES (new.workspace_id, new.charged_to, new.status = 'draft',
        (new.sent_at = 0) * (512 + length(CAST(new.title || new.text || new.extras AS BLOB))),
        (new.status IN ('draft', 'cancelled'))
            * (new.sent_at = 0) * (512 + length(CAST(new.title || new.text || new.extras AS BLOB))))
    ON CONFLICT DO UPDATE SET drafts = drafts + excluded.drafts,
        unsent_bytes = unsent_bytes + excluded.unsent_bytes, shelved_bytes = shelved_bytes + excluded.shelved_bytes;
END;
CREATE TRIGGER refund_changed_post AFTER UPDATE OF charged_to, status, sent_at, title, text, extras ON posts
WHEN old.charged_to != '' AND (old.sent_at = 0 OR old.status = 'draft') BEGIN
    UPDATE holdings SET drafts = drafts - (old.status = 'draft'),
        unsent_bytes = unsent_bytes - (old.sent_at = 0) * (512 + length(CAST(old.title || old.text || old.extras AS BLOB))),
        shelved_bytes = shelved_bytes - (old.status IN ('draft', 'cancelled'))
            * (old.sent_at = 0) * (512 + length(CAST(old.title || old.text || old.extras AS BLOB)))
    WHERE workspace_id = old.workspace_id AND agent_id = old.charged_to;
END;
CREATE TRIGGER refund_deleted_post AFTER DELETE ON posts WHEN old.charged_to != '' BEGIN
    UPDATE holdings SET drafts = drafts - (old.status = 'draft'),
        unsent_bytes = unsent_bytes - (old.sent_at = 0) * (512 + length(CAST(old.title || old.text || old.extras AS BLOB))),
        shelved_bytes = shelved_bytes - (old.status IN ('draft', 'cancelled'))
            * (old.sent_at = 0) * (512 + length(CAST(old.title || old.text || old.extras AS BLOB)))
    WHERE workspace_id = old.workspace_id AND agent_id = old.charged_to;
END;
CREATE TRIGGER charge_new_file AFTER INSERT ON media WHEN new.charged_to != '' BEGIN
    INSERT INTO holdings (workspace_id, agent_id, media_bytes) VALUES (new.workspace_id, new.charged_to, max(new.size, 65536))
    ON CONFLICT DO UPDATE SET media_bytes = media_bytes + excluded.media_bytes;
END;
CREATE TRIGGER refund_deleted_file AFTER DELETE ON media WHEN old.charged_to != '' BEGIN
    UPDATE holdings SET media_bytes = media_bytes - max(old.size, 65536)
    WHERE workspace_id = old.workspace_id AND agent_id = old.charged_to;
END;
-- +goose StatementEnd

UPDATE posts SET charged_to = iif(author_id != '', author_id, 'local')
WHERE sent_at = 0 AND (author_id != '' OR author = 'local agent');
