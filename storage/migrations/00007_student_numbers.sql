-- +goose Up
-- A number is text, because its leading zeros matter.
ALTER TABLE users ADD COLUMN student_number TEXT NOT NULL DEFAULT '';
ALTER TABLE users ADD COLUMN group_name TEXT NOT NULL DEFAULT '';
