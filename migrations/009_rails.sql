-- +goose Up
-- 1. New names. A post's tries are its attempts, so a sign-in at a network is not.
-- Indexes keep their names, since renaming one means building it again.
ALTER TABLE attempts RENAME TO network_sign_ins;
ALTER TABLE upkeep RENAME TO token_checks;
ALTER TABLE metrics RENAME TO figures;
ALTER TABLE readings RENAME TO figures_due;
ALTER TABLE reading_waits RENAME TO figures_waits;
ALTER TABLE webhooks RENAME COLUMN strikes TO failed_first_tries;

-- Go now starts the collecting of a post's figures, and keeps a repeat's files from being deleted.
DROP TRIGGER posted_posts_are_read;
DROP TRIGGER repeats_keep_media;

-- 2. New columns and tables.
-- What the file system said of postern.db when it was last opened, or 0. A copy of the file has other values.
ALTER TABLE folder ADD COLUMN file_inode INTEGER NOT NULL DEFAULT 0;
-- In Unix nanoseconds.
ALTER TABLE folder ADD COLUMN file_born INTEGER NOT NULL DEFAULT 0;

-- The zone in which its time was given, or '' for the workspace's. A shift in days keeps the local time there.
ALTER TABLE posts ADD COLUMN zone TEXT NOT NULL DEFAULT '';
-- When it was cancelled or failed; 0 in any other status.
ALTER TABLE posts ADD COLUMN stopped_at INTEGER NOT NULL DEFAULT 0;
-- The scheduled_at for which post.stuck was raised, and that for which a person
-- dismissed it. So a post that is moved or retried can be stuck anew.
ALTER TABLE posts ADD COLUMN stuck_told_for INTEGER NOT NULL DEFAULT 0;
ALTER TABLE posts ADD COLUMN stuck_dismissed_for INTEGER NOT NULL DEFAULT 0;
-- The ids of the keys and grants that have made or changed it since a person
-- last approved it, separated by commas. An approval empties it.
ALTER TABLE posts ADD COLUMN unapproved_agents TEXT NOT NULL DEFAULT '';
ALTER TABLE repeats ADD COLUMN unapproved_agents TEXT NOT NULL DEFAULT '';
-- The agent whose limits it counts toward: a key's or grant's id, 'local', or '' for none.
ALTER TABLE posts ADD COLUMN charged_to TEXT NOT NULL DEFAULT '';
ALTER TABLE media ADD COLUMN charged_to TEXT NOT NULL DEFAULT '';
-- What it adds to that agent's holdings. db.Post.Holding has the same sums.
ALTER TABLE posts ADD COLUMN unsent_bytes INTEGER
    AS (iif(sent_at = 0, 512 + octet_length(title) + octet_length(text) + octet_length(extras), 0));
ALTER TABLE posts ADD COLUMN shelved_bytes INTEGER AS (iif(status = 'draft' OR status = 'cancelled', unsent_bytes, 0));

-- The member who made it, or '' for the operator; and that person's name, or '' if it is not known.
ALTER TABLE keys ADD COLUMN maker_id TEXT NOT NULL DEFAULT '';
ALTER TABLE keys ADD COLUMN made_by TEXT NOT NULL DEFAULT '';
ALTER TABLE webhooks ADD COLUMN maker_id TEXT NOT NULL DEFAULT '';
ALTER TABLE webhooks ADD COLUMN made_by TEXT NOT NULL DEFAULT '';
-- The key that setup put in its place, or ''.
ALTER TABLE keys ADD COLUMN replaced_by TEXT NOT NULL DEFAULT '';

-- The person or agent who called, by name.
ALTER TABLE audit ADD COLUMN caller TEXT NOT NULL DEFAULT '';
-- What the call changed, or why it failed.
ALTER TABLE audit ADD COLUMN outcome TEXT NOT NULL DEFAULT '';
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

-- What is charged to each agent, so that a check adds nothing up.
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
CREATE TRIGGER charge_changed_post AFTER UPDATE OF charged_to, status, sent_at, title, text, extras ON posts
WHEN (new.charged_to, new.status = 'draft', new.unsent_bytes, new.shelved_bytes)
    != (old.charged_to, old.status = 'draft', old.unsent_bytes, old.shelved_bytes) BEGIN
    UPDATE holdings SET drafts = drafts - (old.status = 'draft'),
        unsent_bytes = unsent_bytes - old.unsent_bytes, shelved_bytes = shelved_bytes - old.shelved_bytes
    WHERE workspace_id = old.workspace_id AND agent_id = old.charged_to;
    INSERT INTO holdings SELECT new.workspace_id, new.charged_to, new.status = 'draft', new.unsent_bytes, new.shelved_bytes, 0
    WHERE new.charged_to != '' ON CONFLICT DO UPDATE SET drafts = drafts + excluded.drafts,
        unsent_bytes = unsent_bytes + excluded.unsent_bytes, shelved_bytes = shelved_bytes + excluded.shelved_bytes;
END;
CREATE TRIGGER refund_deleted_post AFTER DELETE ON posts WHEN old.charged_to != '' BEGIN
    UPDATE holdings SET drafts = drafts - (old.status = 'draft'),
        unsent_bytes = unsent_bytes - old.unsent_bytes, shelved_bytes = shelved_bytes - old.shelved_bytes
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

-- 3. The rows that there are.
UPDATE posts SET charged_to = iif(author_id != '', author_id, 'local')
WHERE sent_at = 0 AND (author_id != '' OR author = 'local agent');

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

-- Setup revoked a key and made another of its name in one transaction.
UPDATE keys SET replaced_by = coalesce((
    SELECT min(next.id) FROM keys AS next
    WHERE next.name = keys.name AND next.id > keys.id AND next.created_at - keys.revoked_at BETWEEN 0 AND 1000
), '') WHERE revoked_at != 0 AND name LIKE '% (%)';

-- On the pages, a session's client is the person's name, less the characters < > ' " and &.
CREATE TEMP TABLE makings AS
SELECT audit.workspace_id, audit.tool, audit.created_at, audit.arguments ->> 'id' AS id, audit.arguments ->> 'name' AS name,
    iif(count(users.id) = 1, users.name, sessions.client_name) AS made_by,
    iif(count(users.id) = 1 AND NOT users.operator, users.id, '') AS maker_id
FROM audit JOIN sessions ON sessions.id = audit.session_id
LEFT JOIN users ON users.created_at <= audit.created_at
    AND sessions.client_name = replace(replace(replace(replace(replace(users.name, '<', ''), '>', ''), '''', ''), '"', ''), '&', '')
WHERE audit.tool IN ('create_key', 'add_webhook') AND audit.status = 'ok' AND audit.key_id = '' AND json_valid(audit.arguments)
GROUP BY audit.id;

UPDATE webhooks SET maker_id = makings.maker_id, made_by = makings.made_by
FROM makings WHERE makings.tool = 'add_webhook' AND makings.id = webhooks.id;

-- A key's audit row has no id, but was written with it.
UPDATE keys SET maker_id = makings.maker_id, made_by = makings.made_by
FROM makings WHERE makings.tool = 'create_key' AND keys.id = (
    SELECT max(made.id) FROM keys AS made
    WHERE made.workspace_id = makings.workspace_id AND made.name = makings.name AND makings.created_at - made.created_at BETWEEN 0 AND 1000
);
DROP TABLE makings;

-- Alerts about tenants go only to the operator's destinations. These are not known to be such: one whose
-- maker has been removed, and one that is older than the audit log and that a member could have made.
UPDATE webhooks SET maker_id = 'unknown' WHERE maker_id = '' AND made_by != 'operator' AND (
    made_by != ''
    OR created_at < coalesce((SELECT created_at FROM audit ORDER BY id DESC LIMIT 1), unixepoch() * 1000) - 90 * 86400000
        AND EXISTS (SELECT 1 FROM users WHERE NOT operator AND users.created_at <= webhooks.created_at)
);
DELETE FROM deliveries WHERE event_type = 'tenant.unhealthy' AND status IN ('pending', 'failed', 'skipped')
    AND webhook_id IN (SELECT id FROM webhooks WHERE maker_id != '');

-- A person who chose to hear of posts had no way to choose this event.
UPDATE webhooks SET events = events || ',post.stuck' WHERE kind != 'webhook' AND instr(events, 'post.');

-- Who had a hand in each post, and when: its author, and the agents whose changes name it.
CREATE TEMP TABLE hands AS
SELECT id AS post_id, author_id AS agent, created_at AS at FROM posts WHERE author_id != '' AND id = iif(repeat_id = '', id, repeat_id)
UNION ALL
SELECT lower(argument.atom), audit.key_id, audit.created_at
FROM audit, json_tree(iif(json_valid(audit.arguments), audit.arguments, 'null')) AS argument
WHERE audit.key_id != '' AND audit.status = 'ok' AND argument.type = 'text' AND length(argument.atom) = 36
    AND audit.tool IN ('update_post', 'reschedule_posts', 'resume_scheduled_posts', 'retry_posts');

-- The posts of a series are judged as one piece of work, under the series' id.
CREATE TEMP TABLE unapproved (work TEXT PRIMARY KEY, agents TEXT NOT NULL);
WITH approvals AS MATERIALIZED (
    SELECT iif(repeat_id = '', posts.id, repeat_id) AS work, max(round(unixepoch(step.value ->> 'at', 'subsec') * 1000)) AS at
    FROM posts, json_each(iif(steps = '', '[]', steps)) AS step
    WHERE steps LIKE '%"approve"%' AND step.value ->> 'step' = 'approve' GROUP BY work
), changes AS (
    SELECT iif(repeat_id = '', posts.id, repeat_id) AS work, agent, at FROM hands JOIN posts ON posts.id = post_id
    WHERE repeat_id != '' OR status NOT IN ('posted', 'handed_over')
    UNION ALL
    -- A series' first post may have been deleted. Any approval came after it.
    SELECT id, author_id, 0 FROM repeats WHERE author_id != ''
)
INSERT INTO unapproved SELECT work, group_concat(DISTINCT agent) FROM changes LEFT JOIN approvals USING (work)
WHERE approvals.at IS NULL OR changes.at >= approvals.at GROUP BY work;

UPDATE posts SET unapproved_agents = agents FROM unapproved
WHERE work = iif(repeat_id = '', id, repeat_id) AND status NOT IN ('posted', 'handed_over');
UPDATE repeats SET unapproved_agents = agents FROM unapproved WHERE work = id;
DROP TABLE hands;
DROP TABLE unapproved;

-- Mend the rows that the checks below would refuse. Where the columns disagree, the status is right.
UPDATE posts SET next_at = max(scheduled_at, 1) WHERE status IN ('scheduled', 'processing') AND next_at <= 0;
UPDATE posts SET next_at = 0 WHERE status IN ('draft', 'posted', 'failed', 'cancelled') AND next_at != 0;
UPDATE posts SET holds_queue = 0 WHERE status != 'processing' AND holds_queue;
UPDATE posts SET cancelled_from = '' WHERE status != 'cancelled' AND cancelled_from != '';
UPDATE posts SET cancelled_from = 'draft' WHERE status = 'cancelled' AND cancelled_from NOT IN ('draft', 'scheduled');
UPDATE posts SET cancelled_by_person = 0 WHERE status NOT IN ('cancelled', 'failed') AND cancelled_by_person;

-- 4. Checks and indexes.
-- db.Post.MoveTo keeps these true. They use no IN, for which SQLite would build a table at each write.
ALTER TABLE posts ADD CONSTRAINT status_fits_next_at CHECK (CASE status
    WHEN 'scheduled' THEN next_at > 0
    WHEN 'processing' THEN next_at > 0
    WHEN 'draft' THEN next_at = 0
    WHEN 'posted' THEN next_at = 0
    WHEN 'failed' THEN next_at = 0
    WHEN 'cancelled' THEN next_at = 0
    WHEN 'removed' THEN next_at = 0
    WHEN 'handed_over' THEN 1
    WHEN 'unconfirmed' THEN 1
    ELSE 0 END);
ALTER TABLE posts ADD CONSTRAINT status_fits_holds_queue CHECK (NOT holds_queue OR status = 'processing');
ALTER TABLE posts ADD CONSTRAINT status_fits_stop CHECK (CASE status
    WHEN 'cancelled' THEN stopped_at != 0 AND (cancelled_from = 'draft' OR cancelled_from = 'scheduled')
    WHEN 'failed' THEN stopped_at != 0 AND cancelled_from = ''
    ELSE stopped_at = 0 AND cancelled_from = '' AND NOT cancelled_by_person END);

-- Callers that cannot see each other's accounts may use the same key.
DROP INDEX posts_by_key;
CREATE UNIQUE INDEX posts_by_key ON posts (workspace_id, immediate, idempotency_key, account_id) WHERE idempotency_key != '';

-- A list reads such an index in order for each status, and stops when its page is full.
CREATE INDEX posts_by_batch ON posts (batch_id, workspace_id, status, scheduled_at, seq);
-- The posts that stopping an agent stops.
CREATE INDEX posts_unapproved ON posts (workspace_id, unapproved_agents, needs_approval, status)
WHERE unapproved_agents != '' AND status != 'posted' AND status != 'handed_over' AND status != 'removed';
-- The failed and unconfirmed posts that no person has dealt with.
CREATE INDEX posts_troubled ON posts (workspace_id, status, scheduled_at, seq, next_at, cancelled_by_person)
WHERE (status = 'failed' OR status = 'unconfirmed') AND NOT cancelled_by_person;
CREATE INDEX posts_troubled_by_account ON posts (account_id, status, scheduled_at, seq, next_at, cancelled_by_person)
WHERE (status = 'failed' OR status = 'unconfirmed') AND NOT cancelled_by_person;
CREATE INDEX repeats_by_author ON repeats (workspace_id, author_id, author);
CREATE INDEX messages_by_expiry ON messages (expires_at);
