-- +goose Up
-- What the file system said of postern.db when it was last opened, or 0. A copy of the file has other values.
ALTER TABLE folder ADD COLUMN file_inode INTEGER NOT NULL DEFAULT 0;
-- In Unix nanoseconds.
ALTER TABLE folder ADD COLUMN file_born INTEGER NOT NULL DEFAULT 0;
