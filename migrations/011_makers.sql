-- +goose Up
-- The ids of the keys and grants that have made or changed it since a person
-- last approved it, separated by commas. An approval empties it.
ALTER TABLE posts ADD COLUMN unapproved_agents TEXT NOT NULL DEFAULT '';
ALTER TABLE repeats ADD COLUMN unapproved_agents TEXT NOT NULL DEFAULT '';

-- The member who made it, or '' for the operator; and that person's name, or '' if it is not known.
ALTER TABLE keys ADD COLUMN maker_id TEXT NOT NULL DEFAULT '';
ALTER TABLE keys ADD COLUMN made_by TEXT NOT NULL DEFAULT '';
ALTER TABLE webhooks ADD COLUMN maker_id TEXT NOT NULL DEFAULT '';
ALTER TABLE webhooks ADD COLUMN made_by TEXT NOT NULL DEFAULT '';
-- The key that setup put in its place, or ''.
ALTER TABLE keys ADD COLUMN replaced_by TEXT NOT NULL DEFAULT '';

-- The rest fills these columns for the rows that there are.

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
