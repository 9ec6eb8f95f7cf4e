-- +goose Up
-- The ids of the keys and grants that have made or changed it since a person
-- last approved it, separated by commas. An approval empties it.
ALTER TABLE posts ADD COLUMN unapproved_agents TEXT NOT NULL DEFAULT '';
ALTER TABLE repeats ADD COLUMN unapproved_agents TEXT NOT NULL DEFAULT '';
