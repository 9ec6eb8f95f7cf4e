-- +goose Up
-- Go now starts a post's readings, and keeps a repeat's files from being deleted.
DROP TRIGGER posted_posts_are_read;
DROP TRIGGER repeats_keep_media;

-- Mend the rows that the checks below would refuse. Where the columns disagree, the status is right.
UPDATE posts SET next_at = max(scheduled_at, 1) WHERE status IN ('scheduled', 'processing') AND next_at <= 0;
UPDATE posts SET next_at = 0 WHERE status IN ('draft', 'posted', 'failed', 'cancelled') AND next_at != 0;
UPDATE posts SET holds_queue = 0 WHERE status != 'processing' AND holds_queue;
UPDATE posts SET cancelled_from = '' WHERE status != 'cancelled' AND cancelled_from != '';
UPDATE posts SET cancelled_from = 'draft' WHERE status = 'cancelled' AND cancelled_from NOT IN ('draft', 'scheduled');
UPDATE posts SET cancelled_by_person = 0 WHERE status NOT IN ('cancelled', 'failed') AND cancelled_by_person;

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
