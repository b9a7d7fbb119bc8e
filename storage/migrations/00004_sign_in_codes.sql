-- +goose Up

-- A row for each time that a browser asks to sign in, whether or not the address is invited. It names nobody.
CREATE TABLE code_requests (
    id         INTEGER PRIMARY KEY AUTOINCREMENT, -- never used again, so an old code cannot pass to a new request
    browser    BLOB NOT NULL, -- the hash of a cookie
    tries_left INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX code_requests_by_browser ON code_requests (browser);
CREATE INDEX code_requests_by_expiry ON code_requests (expires_at);

-- A code is a second way to spend its link's token. A code_request of 0 means that there is no code.
ALTER TABLE outbox ADD COLUMN code_request INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tokens ADD COLUMN code_request INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tokens ADD COLUMN code_hash BLOB;
CREATE INDEX tokens_by_code ON tokens (code_hash) WHERE code_hash IS NOT NULL;
