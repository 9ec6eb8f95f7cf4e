-- +goose Up

-- Each index by time costs a new post a page of its own to write, so few indexes hold every post.

-- A post that is due at its own time is found in posts_by_time. This has the others.
DROP INDEX posts_due;
CREATE INDEX posts_due ON posts (next_at) WHERE next_at > 0 AND (status != 'scheduled' OR next_at != scheduled_at);

-- An account's list reads this for each of its authors, and an author's list for each account.
CREATE INDEX posts_by_account ON posts (account_id, status, author, scheduled_at, seq);
