-- +goose Up
-- The zone in which its time was given, or '' for the workspace's. A shift in days keeps the local time there.
ALTER TABLE posts ADD COLUMN zone TEXT NOT NULL DEFAULT '';
